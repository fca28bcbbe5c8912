// The tool that runs a world's tests, wherever it is hosted. It runs the agent's own copies, as a shell would.
import { filesIn } from "../graders/changes/recorded.ts";
import { own } from "../graders/match/subset.ts";
import type { ScriptHost } from "../graders/tests/javascript.ts";
import type { TestResult } from "../graders/tests/results.ts";
import { testRunner } from "../graders/tests/run.ts";
import { parseJson } from "../model/json.ts";
import { clip } from "../model/words.ts";
import type { CodeReply, TestsJob } from "./host.ts";

const WORDS = { passed: "PASSED", failed: "FAILED", skipped: "SKIPPED", unknown: "ERROR" };

function report(results: TestResult[]): string {
  const lines = results.map(
    ({ id, status, detail }) => `${WORDS[status]} ${id}${detail ? ` - ${clip(detail, 500)}` : ""}`,
  );
  const counts = Object.entries(WORDS).flatMap(([status, word]) => {
    const { length } = results.filter((result) => result.status === status);
    return length > 0 ? `${length} ${word.toLowerCase()}` : [];
  });
  return [...lines, counts.join(", ") || "no tests ran"].join("\n");
}

export function runTestsJob({ paths, records, state }: TestsJob, host: ScriptHost): string {
  const files = Object.fromEntries(filesIn(state) ?? []);
  const { results, written } = testRunner(host)({ files: {}, trusted: files, paths, collect: Object.values(records) });
  const recorded = Object.entries(records).flatMap(([key, path]) => {
    const text = own(written, path);
    return text === undefined ? [] : [[key, parseJson(text) ?? text] as const];
  });
  const reply: CodeReply = { result: report(results), state: { ...state, ...Object.fromEntries(recorded) } };
  return JSON.stringify(reply);
}
