import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { junitXml } from "../formats/junit.ts";
import type { ReportInput } from "../formats/reports/blocks.ts";
import { maskOwnKeys } from "../graders/secrets.ts";
import { InputError } from "../model/limits.ts";
import type { Suite } from "../model/suite.ts";
import { messageOf } from "../model/words.ts";
import type { Gate } from "../stats/gate.ts";
import { heldOutTest } from "../stats/hold-out.ts";
import { EXIT } from "./command.ts";
import type { GradedRun } from "./graded-run.ts";
import { rememberEnvironmentKeys } from "./models.ts";
import { inBlocks } from "./output.ts";

interface Outcome {
  suite: Suite;
  current: GradedRun;
  baseline?: GradedRun;
  gate: Gate;
}

const PATH = { type: "string" } as const;
export const REPORT_OPTIONS = { junit: PATH, html: PATH, markdown: PATH, csv: PATH };
type Kind = keyof typeof REPORT_OPTIONS;

const WRITERS: Record<Kind, (outcome: Outcome) => Promise<Iterable<string>>> = {
  junit: async ({ suite, current, gate }) => junitXml(suite.name, maskOwnKeys(current.trials), gate),
  html: async (outcome) => [(await import("../formats/reports/html.ts")).htmlReport(reportInput(outcome))],
  markdown: async (outcome) => [(await import("../formats/reports/markdown.ts")).markdownReport(reportInput(outcome))],
  csv: async (outcome) => [(await import("../formats/reports/csv.ts")).csvReport(reportInput(outcome))],
};

/** As in the page, people read no results of held-out tasks without a reveal being counted. */
function reportInput({ suite, current, baseline }: Outcome): ReportInput {
  const isHeldOut = suite.holdOut ? heldOutTest(suite.holdOut) : () => false;
  const runs = (baseline ? [baseline, current] : [current]).map(({ name, trials, exit }) => ({
    name,
    incomplete: exit === EXIT.flawed,
    trials: trials.filter(({ task }) => !isHeldOut(task)),
  }));
  return { suite, runs };
}

export async function writeReports(paths: Partial<Record<Kind, string>>, outcome: Outcome): Promise<void> {
  rememberEnvironmentKeys();
  for (const kind of Object.keys(WRITERS) as Kind[]) {
    const path = paths[kind];
    if (path === undefined) continue;
    try {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, inBlocks(await WRITERS[kind](outcome)));
    } catch (cause) {
      throw new InputError(`${path} could not be written (${messageOf(cause)}).`);
    }
  }
}
