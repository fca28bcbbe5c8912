// The runs that a suite file holds.
import { count } from "../model/words.ts";
import { readRecord } from "./read.ts";
import { placed } from "./readers/fields.ts";
import type { SuiteFile } from "./suite-file.ts";
import { quoted } from "./value-words.ts";

export type OwnRun = SuiteFile["runs"][number];

export const readRun = (run: OwnRun) =>
  run.traces.flatMap((record, position) => {
    try {
      return readRecord(record);
    } catch (cause) {
      throw placed(`Run ${quoted(run.name)}, trace ${count(position + 1)}`, cause);
    }
  });
