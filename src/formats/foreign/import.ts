// The one way in for a suite from another tool, in the page and on the command line.
import { isObject } from "../../model/json.ts";
import { InputError } from "../../model/limits.ts";
import { allGraders, type Suite } from "../../model/suite.ts";
import { clip, plural } from "../../model/words.ts";
import { readSuiteFile } from "../suite-file.ts";
import { SUITE_FORMAT, SUITE_VERSION } from "../suite-schema.ts";
import { Importing, readYaml } from "./context.ts";
import { baseName } from "./detect.ts";
import { fromPromptfoo } from "./promptfoo/config.ts";
import { objectOf } from "./promptfoo/tests.ts";
import { fromTaskFile } from "./task-file.ts";

export interface ForeignSuite {
  suite: Suite;
  /** One sentence on what was read. */
  summary: string;
  /** What was not carried over, or not exactly. */
  notes: string[];
  /** The files that it names, and that were not found. */
  missing: string[];
}

export type FindFile = (path: string) => Promise<string | undefined>;

/** `find` is asked once for each file that the suite names. */
export async function importForeign(name: string, text: string, find: FindFile): Promise<ForeignSuite> {
  const config = readYaml(text, "The file");
  if (!isObject(config)) throw new InputError("The file is neither a promptfoo configuration nor a task.");
  const isTask = "task" in config || "tasks" in config;
  const [convert, fields] = isTask
    ? [fromTaskFile, objectOf(readYaml(text, "The file", true))]
    : [fromPromptfoo, config];
  const files = new Map<string, string>();
  const asked = new Set<string>();
  // A file may name further files, so the conversion is repeated until it finds no new one.
  for (;;) {
    const importing = new Importing(files);
    const { suite, summary } = convert(fields, baseName(name).replace(/\.[^.]+$/, ""), importing);
    const before = files.size;
    for (const path of [...importing.missing].filter((path) => !asked.has(path))) {
      asked.add(path);
      const found = await find(path);
      if (found !== undefined) files.set(path, found);
    }
    if (files.size > before) continue;
    const file: unknown = JSON.parse(JSON.stringify({ format: SUITE_FORMAT, version: SUITE_VERSION, ...suite }));
    const notes = [...unscoredIn(suite), ...importing.notes];
    return { suite: readSuiteFile(file).suite, summary, notes, missing: [...importing.missing] };
  }
}

function unscoredIn(suite: Suite): string[] {
  const names = new Map<string, string[]>();
  for (const grader of allGraders(suite)) {
    if (grader.type !== "unsupported") continue;
    const same = names.get(grader.reason) ?? [];
    same.push(grader.name);
    names.set(grader.reason, same);
  }
  return [...names].map(([reason, same]) => {
    const which = clip([...new Set(same)].join(", "), 200);
    return `Unscored: ${which}${same.length > 1 ? ` (${plural(same.length, "grader")})` : ""}. ${reason}`;
  });
}
