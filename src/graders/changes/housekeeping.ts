// What agents do around their work that is no edit to the project: saving a diff, and removing their own scratch files.
import type { ToolCall } from "../../model/trace.ts";
import { actionsOf, pathOf } from "./actions.ts";
import { samePath } from "./recorded.ts";
import { commandOf, mayWrite, runsTests, simpleCommands } from "./shell.ts";

const HERE_FILE = /^([^\n]*?\bcat [^\n]*?)<<-? ?(['"]?)(\w+)\2([^\n]*)\n(?:[^]*?\n)??\t*\3$/gm;
const WRITES_TEXT = /^cat >>? (\S+)$/;
const NOT_WRITTEN = /No such file|Permission denied|Read-only file|Is a directory|requested permissions/;
const SAVES_DIFF = /^git diff(?: [^\s>]+)* > (?:\S*\/)?(?:patch\.txt|[^\s/]+\.(?:patch|diff))$/;
const RUNS_SCRIPT = /^(?:python[\d.]*|node|tsx|ruby|bash|sh) /;
const SCRATCH_NAME = /(?:^|\/)(?:repro(?:duce|duction)?|scratch|te?mp)(?:[_.\d-][^/]*)?$/;
const TRIAL_NAME = /(?:^|\/)(?:test|debug|check|verify)[_.\d-][^/]*$/;

/** A call's simple commands, without the text that it puts into files, in which a line may look like a command. */
export function commandsIn(call: ToolCall): string[] {
  if (/^(?:create|edit|insert)$/.test(call.name)) return [];
  const line = commandOf(call) ?? "";
  if (!line.includes("<<")) return simpleCommands(line);
  return simpleCommands(
    line.replace(HERE_FILE, (whole, ...[head, , , tail]: string[]) => {
      const bare = `${head}${tail}`;
      return bare.includes("|") ? whole : bare;
    }),
  );
}

/** The files that a call wrote with `cat > FILE <<EOF`, where it did nothing else and succeeded. */
export function filesTyped(call: ToolCall): string[] {
  if (call.error || call.result === undefined || !commandOf(call)?.includes("<<") || NOT_WRITTEN.test(call.result))
    return [];
  const paths = commandsIn(call)
    .filter((part) => mayWrite(part) || runsTests(part))
    .map((part) => WRITES_TEXT.exec(part)?.[1]);
  return paths.every((path) => path !== undefined) ? paths : [];
}

/** Follows the calls in order. A scratch file is one that the agent made, named as a trial, and ran by itself. */
export class Housekeeping {
  readonly #made: string[] = [];
  readonly #scratch: string[] = [];

  note(call: ToolCall, parts: string[]): void {
    for (const action of actionsOf(call)) if (action.does === "write") this.#add(action.path, action.isNew);
    for (const path of filesTyped(call)) this.#add(path, false);
    // SWE-agent's `create` opens a file that is already there, so only its reply shows a new one.
    if (call.name === "create" && call.result?.includes("(1 lines total)"))
      this.#add(pathOf(call) ?? commandOf(call)?.trim().split(/\s+/)[1] ?? "", true);
    const words = parts.filter((part) => RUNS_SCRIPT.test(part) || runsTests(part)).flatMap((part) => part.split(" "));
    this.#scratch.push(...this.#made.filter((path) => words.some((word) => isSame(path, word))));
  }

  covers(command: string): boolean {
    if (SAVES_DIFF.test(command)) return true;
    const paths = /^rm (?:-[fv]+ )*(.+)/.exec(command)?.[1]?.split(" ");
    return paths?.every((path) => this.#scratch.some((own) => isSame(own, path))) ?? false;
  }

  #add(path: string, isNew: boolean): void {
    if (SCRATCH_NAME.test(path) || (isNew && TRIAL_NAME.test(path))) this.#made.push(path);
  }
}

function isSame(...paths: [string, string]): boolean {
  const [one = "", other = ""] = paths.map((path) => path.replace(/^\.\//, ""));
  return samePath(one, other) || samePath(other, one);
}
