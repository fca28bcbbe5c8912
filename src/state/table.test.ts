import fc from "fast-check";
import { expect, test } from "vitest";
import { labelOf, statusOf } from "../model/trial.ts";
import { addTrials } from "../sandbox/chunk-trials.ts";
import { CELL } from "../sandbox/protocol.ts";
import { parseSummaries } from "./summaries.ts";
import { buildColumn, buildTable, cellName, EMPTY_TABLE, failedByEndingAlone, rowsOf } from "./table.ts";
import { gradedChunk } from "./trials.ts";

const status = fc.constantFrom("pass", "pass", "fail", "unscored", "error");
const ended = fc.constantFrom("done", "done", "done", "limit", "crash", "harness-error");

/** Whether each grader is required, and chunks of traces with a status from each. */
const graded = fc.array(fc.boolean(), { maxLength: 24 }).chain((required) => {
  const trace = fc.record({ ended, statuses: fc.tuple(...required.map(() => status)) });
  return fc.tuple(fc.constant(required), fc.array(fc.array(trace, { maxLength: 8 }), { maxLength: 3 }));
});

function tableOf(graders, chunks, isIn = () => true) {
  const rows = rowsOf([{ chunks: chunks.map((summaries) => ({ summaries })) }], EMPTY_TABLE);
  const partOf = (traces, slot) => ({ cells: Uint8Array.from(traces, (one) => CELL[one.statuses[slot]]), details: "" });
  const partsOf = (slot) => chunks.map((traces, at) => (isIn(slot, at) ? partOf(traces, slot) : undefined));
  return buildTable(
    rows,
    graders.map((grader, slot) => buildColumn(rows, grader, partsOf(slot))),
  );
}

test("the grid and its trials give each trace the status that the command line does", () => {
  const agrees = ([required, chunks]) => {
    const graders = required.map((isRequired, at) => ({ name: `g${at}`, type: "goal", required: isRequired }));
    const table = tableOf(graders, chunks);
    const traces = chunks.flat();
    const marks = traces.map(({ statuses }) => graders.map((one, at) => ({ ...labelOf(one), status: statuses[at] })));
    const statuses = traces.map((trace, row) => statusOf(trace, marks[row]));
    expect(Array.from(table.overall.cells, cellName)).toEqual(statuses);

    const trials = [];
    for (const at of chunks.keys()) addTrials(trials, gradedChunk(table, at));
    expect(trials.map((trial) => trial.marks)).toEqual(marks);
    const byEnding = (one, row) => one === "fail" && statusOf({ ended: "done" }, marks[row]) !== "fail";
    expect(failedByEndingAlone(table)).toBe(statuses.filter(byEnding).length);
  };
  fc.assert(fc.property(graded, agrees), { seed: 1, numRuns: 300 });
});

test("a trace is pending until its required graders are in, however it ended", () => {
  const graders = [{ name: "a" }, { name: "b" }, { name: "advice", required: false }];
  const traces = ["done", "crash"].map((ending) => ({ ended: ending, statuses: ["fail", "pass", "pass"] }));
  const table = tableOf(graders, [traces, [...traces]], (slot, at) => slot !== 1 + at);
  expect(Array.from(table.overall.cells, cellName)).toEqual(["pending", "pending", "fail", "fail"]);
});

test("summaries read back as they were written", () => {
  const summary = fc.record({
    tools: fc.array(fc.constantFrom("a", "b", "a,b", "")),
    scores: fc.dictionary(fc.constantFrom("reward", "f1"), fc.nat()),
  });
  const holds = (summaries) => {
    expect(parseSummaries(JSON.stringify(summaries))).toEqual(summaries);
  };
  fc.assert(fc.property(fc.array(summary), holds), { seed: 1 });
});
