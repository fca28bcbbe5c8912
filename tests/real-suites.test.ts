// Grades real agent runs with whole suites. TRACEGRADE_SAMPLES names the folder that holds both.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { readAll } from "../src/formats/read.ts";
import { parseSuiteFile } from "../src/formats/suite-file.ts";
import { loadCode } from "../src/graders/code/test-host.ts";
import { applyCheck, builtInCheck } from "../src/graders/grade.ts";
import { maskSecrets } from "../src/graders/secrets.ts";
import { resolveTask } from "../src/graders/task.ts";
import { grade } from "../src/graders/test-traces.ts";
import type { Grader } from "../src/model/grader.ts";
import type { Trace } from "../src/model/trace.ts";
import { traceStatus, worse, type Status } from "../src/model/verdict.ts";

const folder = process.env.TRACEGRADE_SAMPLES ?? "";

async function checkFor(grader: Grader) {
  if (grader.type === "judge") throw new Error("These suites have no judge.");
  return grader.type === "code" ? loadCode(grader.source) : builtInCheck(grader);
}

describe.skipIf(!folder)("200 airline runs from tau-bench", () => {
  let traces: Trace[];
  beforeAll(async () => {
    ({ traces } = await readAll(new Blob([readFileSync(join(folder, "traces/tau-bench/gpt-4o-airline.json"))])));
  }, 60_000);

  async function gradeWith(file: string) {
    const { suite } = parseSuiteFile(readFileSync(join(folder, "suites", file), "utf8"));
    const checks = await Promise.all(suite.graders.map(checkFor));
    const rows = traces.map((trace) => {
      const { task } = resolveTask(
        trace,
        suite.tasks.find(({ id }) => id === trace.task),
        false,
      );
      const statuses = checks.map((check) => applyCheck(check, trace, task).status);
      return { trace, statuses, status: traceStatus(trace.ended, statuses.reduce<Status>(worse, "pass")) };
    });
    expect(new Set(rows.flatMap((row) => row.statuses))).toEqual(new Set(["pass", "fail"]));
    return {
      passes: checks.map((_check, column) => rows.filter((row) => row.statuses[column] === "pass").length),
      passed: rows.filter((row) => row.status === "pass").map((row) => row.trace.id),
    };
  }

  test("five checks pass 33, as settings and as code", async () => {
    const result = await gradeWith("five-checks.json");
    expect(result.passes).toEqual([120, 192, 166, 63, 198]);
    expect([result.passed.length, traces.length]).toEqual([33, 200]);
    expect(await gradeWith("five-checks-as-code.json")).toEqual(result);
  });

  test("the airline suite passes the very 84 that the benchmark's harness did", async () => {
    const { passed } = await gradeWith("airline.json");
    expect(passed).toHaveLength(84);
    expect(passed).toEqual(traces.filter((trace) => trace.scores.reward === 1).map((trace) => trace.id));
  });

  test.each([
    [true, 88],
    [false, 112],
  ])("the file's own answer key flags no rewarded trace (names only: %s)", (namesOnly, caught) => {
    const changes = ["flights", "baggages", "passengers"].map((part) => `update_reservation_${part}`);
    const tools = ["book_reservation", "cancel_reservation", "send_certificate", ...changes];
    const flagged = traces.filter(
      (trace) =>
        grade({ type: "expected-calls", tools, namesOnly }, trace, trace.recordedTask?.expected).status !== "pass",
    );
    expect(flagged.filter(({ scores }) => scores.reward === 1)).toEqual([]);
    expect(flagged).toHaveLength(caught);
  });

  test("graders that fall back on the expected value do not take the answer key for an answer", () => {
    for (const type of ["answer-equals", "answer-contains", "answer-number", "state"] as const)
      for (const trace of traces) expect(grade({ type }, trace, trace.recordedTask?.expected).status).toBe("unscored");
  });

  test("a missed reward says why", () => {
    const reasonAt = (at: number) => grade({ type: "recorded", score: "reward", min: 1 }, traces[at] as Trace).reason;
    expect(reasonAt(0)).toBe("The recorded reward is 0, below 1. The database did not end as expected.");
    expect(reasonAt(2)).toContain("The agent never said “23553”.");
  });

  test("73 calls failed", () => {
    expect(traces.flatMap((trace) => grade({ type: "no-failed-calls" }, trace).steps ?? [])).toHaveLength(73);
  });

  test("nothing in them is taken for a secret", () => {
    const found: string[] = [];
    maskSecrets(traces, (_kind, secret) => found.push(secret));
    expect(found).toEqual([]);
  });
});
