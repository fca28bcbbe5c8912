import { parse } from "yaml";
import type { Grader } from "../../model/grader.ts";
import { parseJson } from "../../model/json.ts";
import { InputError } from "../../model/limits.ts";
import type { Json } from "../../model/trace.ts";
import { messageOf } from "../../model/words.ts";
import { checkNesting } from "../nesting.ts";

/** Stops one part of an import. The rest goes on, and that part is listed with this reason. */
export class NotCarried extends Error {}

/** The files that one import may read, and what it has to report. */
export class Importing {
  readonly notes = new Set<string>();
  readonly missing = new Set<string>();
  /** The files of tests that could not be read, each with the reason. */
  readonly unread = new Map<string, string>();
  private readonly files: ReadonlyMap<string, string>;

  constructor(files: ReadonlyMap<string, string>) {
    this.files = files;
  }

  /** Undefined, and asked for, where the file is not at hand. */
  find(path: string): string | undefined {
    const text = this.files.get(path);
    if (text === undefined) this.missing.add(path);
    return text;
  }

  read(path: string): string {
    if (path.includes("*")) throw new NotCarried(`The pattern ${path} is not followed. Name each file.`);
    const text = this.find(path);
    if (text === undefined) throw new NotCarried(`It needs the file ${path}.`);
    return text;
  }

  /** The work's result, or undefined and a note. */
  attempt<T>(what: string, work: () => T): T | undefined {
    return orElse(work, (reason) => void this.notes.add(`${what} is left out. ${reason}`));
  }

  /** The grader that `make` gives, or one of the same name that stays unscored. */
  grader(name: string, original: unknown, make: () => Grader): Grader {
    return orElse(make, (reason) => ({ name, type: "unsupported", reason, original: original as Json }));
  }
}

export function orElse<T>(work: () => T, otherwise: (reason: string) => T): T {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof NotCarried) return otherwise(thrown.message);
    throw thrown;
  }
}

/** JSON is YAML too. An integer past 2^53 becomes text: with its `exact` digits, or rounded as promptfoo has it. */
export function readYaml(text: string, name: string, exact = false): Json {
  let value: Json;
  try {
    // Through JSON, which refuses an alias that holds itself.
    const parsed: unknown = parse(text, { merge: true, logLevel: "error", intAsBigInt: exact });
    value = parseJson(JSON.stringify(parsed ?? null, exact ? withoutBigInt : undefined)) ?? null;
  } catch (thrown) {
    throw new InputError(`${name} is not valid YAML: ${messageOf(thrown).split(/:?\n/, 1)[0]}.`);
  }
  checkNesting(value, name);
  return value;
}

const withoutBigInt = (_key: string, value: unknown) => (typeof value === "bigint" ? parseJson(String(value)) : value);

/** Gives a name, with a number after it if it has been given before. */
export function namer(): (wanted: string) => string {
  const times = new Map<string, number>();
  return (wanted) => {
    let [name, n] = [wanted, times.get(wanted) ?? 1];
    while (times.has(name)) name = `${wanted} ${++n}`;
    times.set(name, 1).set(wanted, n);
    return name;
  };
}
