import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { InputError } from "../model/limits.ts";
import { messageOf, plural } from "../model/words.ts";
import { againstKept, checkRecord, lastHash, NOT_PROVED } from "../review/record/verify.ts";
import { EXIT, parseArguments, type ExitCode } from "./command.ts";
import { print, tell } from "./output.ts";

export const help = `Usage: tracegrade verify [--hash HASH] FILE

Checks an exported record, and writes its last hash to standard output. FILE may be - for standard input.

  --hash HASH  A hash that was kept elsewhere, which one of the entries must have

Exits with 0 if the record is intact, 1 if an entry was altered, and 2 if FILE is no record.
`;

export async function run(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArguments(args, { hash: { type: "string" } });
  const [path] = positionals;
  if (path === undefined || positionals.length > 1) throw new InputError("Name one record to check.");
  const content = await (path === "-" ? text(process.stdin) : readFile(path, "utf8")).catch((cause: unknown) => {
    throw new InputError(`${path} could not be read (${messageOf(cause)}).`);
  });

  const checked = checkRecord(content);
  const kept = values.hash === undefined ? undefined : againstKept(checked, values.hash);
  const fault = checked.fault ?? (kept?.holds === false ? kept : undefined);
  if (fault) {
    tell(`${path}: ${fault.message}`);
    return EXIT.flawed;
  }
  tell(`${path} is intact: ${plural(checked.hashes.length, "entry", "entries")}. ${kept?.message ?? NOT_PROVED}`);
  await print(`${lastHash(checked)}\n`);
  return EXIT.success;
}
