// What the user can do on the Calibration tab.
import { versionOf } from "../graders/calibration.ts";
import type { CalibrationSetup } from "../model/calibration.ts";
import type { Grader } from "../model/grader.ts";
import { randomSample } from "../review/draws.ts";
import { calibrationSentence } from "../stats/agreement-words.ts";
import type { Confusion } from "../stats/agreement.ts";
import { editSuite } from "./edits.ts";
import { createDraw, startQueue } from "./labels.ts";
import { appendToRecord } from "./record.ts";
import { useResults } from "./results.ts";
import { keyOfRow } from "./table.ts";
import { workspace } from "./workspace.ts";

const newSeed = () => crypto.getRandomValues(new Uint16Array(1))[0] ?? 0;

export function editSetup(changes: CalibrationSetup) {
  const { suite } = workspace();
  const calibration = { ...suite.calibration, ...changes };
  editSuite({ ...suite, calibration }, { note: "Set up the calibration", subject: "calibration" });
}

export async function keepCalibration(grader: Grader, labels: Confusion, score?: string) {
  const { id, suite } = workspace();
  const calibration = { version: versionOf(grader), at: Date.now(), labels, ...(score !== undefined && { score }) };
  const graders = suite.graders.map((old) => (old === grader ? { ...old, calibration } : old));
  const note = `Calibrated “${grader.name}”`;
  editSuite({ ...suite, graders }, { note, named: true });
  await appendToRecord(id, { kind: "note", text: `${note}. ${calibrationSentence(labels, score)}` });
}

export async function labelAtRandom(size: number, question: string) {
  const { table } = useResults.getState();
  const traces = table.summaries.flatMap((_, row) => (table.hidden?.[row] ? [] : (keyOfRow(table, row) ?? [])));
  const seed = newSeed();
  startQueue(
    await createDraw({
      name: "Calibration sample",
      kind: "random",
      question,
      seed,
      ...randomSample(traces, size, seed),
    }),
  );
}
