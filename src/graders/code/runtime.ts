// Runs code graders, wherever they are hosted: the globals that they see, and the check that a module amounts to.
import type { BuiltInGrader } from "../../model/grader.ts";
import { sumBy } from "../../model/sum.ts";
import type { Task, Trace } from "../../model/trace.ts";
import { worse, type Status, type Verdict } from "../../model/verdict.ts";
import { builtInCheck, type Check } from "../grade.ts";
import { holdsMask, MASKED_SETTINGS } from "../masking.ts";
import { logLine } from "./log.ts";
import { verdictFromResult } from "./result.ts";
import { Halt, SOURCE_NAME, verdictFromThrow } from "./thrown.ts";

type Predicate = (trace: Trace, task: Task) => unknown;

interface Assertion {
  label?: string;
  predicate: Predicate;
}

export interface CodeHost {
  /** Evaluates JavaScript as a module that can see `globals`. */
  evaluate(javascript: string): Promise<{ default?: unknown }>;
  compile(source: string): string;
  /** Checks the settings that code passes to `check`. */
  readGrader(settings: object): BuiltInGrader;
}

const LOG_LINES = 20;
const KEPT_CHECKS = 1000;

export function createCodeRuntime(host: CodeHost) {
  let assertions: Assertion[] | undefined;
  let currentTask: Task = { id: "" };
  let logs: string[] = [];
  const builtIns = new Map<string, Check>();

  const log = (...values: unknown[]) => {
    if (logs.length <= LOG_LINES) logs.push(logs.length < LOG_LINES ? logLine(values) : "…");
  };

  const globals = {
    console: { log, info: log, warn: log, error: log, debug: log, table: log, dir: log },

    test(name: string, body: (t: { assert(label: string, predicate: Predicate): void }) => unknown) {
      const found = assertions;
      if (!found) throw new Error("Call test() at the top of the grader, not inside a function.");
      const before = found.length;
      const returned = body({
        assert(label, predicate) {
          if (assertions !== found) throw new Error("Call t.assert() directly inside test().");
          if (typeof predicate !== "function") throw new Error("t.assert takes a label, then a function of the trace.");
          found.push({ label, predicate });
        },
      });
      if (returned instanceof Promise) throw new Error(`The test "${name}" cannot be async.`);
      if (found.length === before) throw new Error(`The test "${name}" has no assertion, so it checks nothing.`);
    },

    check(trace: Trace, settings: object) {
      const key = JSON.stringify(settings);
      if (builtIns.size > KEPT_CHECKS) builtIns.clear();
      const run = builtIns.get(key) ?? builtInCheck(host.readGrader({ name: "check", ...JSON.parse(key) }));
      builtIns.set(key, run);
      const { status, reason, steps } = run(trace, currentTask);
      // Throwing keeps `!check(…).pass` from turning missing evidence into a pass.
      if (status === "unscored" || status === "error") throw new Halt(status, reason);
      return { pass: status === "pass", reason, steps };
    },

    unscored(reason: unknown = "The grader found no evidence.") {
      throw new Halt("unscored", String(reason));
    },
  };

  function attempt({ label, predicate }: Assertion, trace: Trace, task: Task): Verdict {
    try {
      const result = predicate(trace, task);
      const verdict = verdictFromResult(result, trace);
      if (label === undefined) return verdict;
      const detail = typeof result === "boolean" ? "" : `: ${verdict.reason}`;
      return { ...verdict, reason: `${result === false ? "Not met: " : ""}${label}${detail}` };
    } catch (thrown) {
      return verdictFromThrow(thrown);
    }
  }

  const evaluateScript = (source: string) => host.evaluate(`${host.compile(source)}\n//# sourceURL=${SOURCE_NAME}`);

  /** Not to be called again until it has settled, since modules register their tests through a global. */
  async function load(source: string, evaluate = evaluateScript): Promise<Check> {
    const found: Assertion[] = (assertions = []);
    const printedAtLoad: string[] = (logs = []);
    try {
      if (holdsMask(source)) throw new Halt("unscored", MASKED_SETTINGS);
      const module = await evaluate(source);
      if (typeof module.default === "function") found.push({ predicate: module.default as Predicate });
      else if (module.default !== undefined) throw new Halt("error", "The default export must be a function.");
      if (found.length === 0) throw new Halt("error", "This checks nothing. Export a default function or call test().");
    } catch (thrown) {
      const verdict = { ...verdictFromThrow(thrown), logs: printedAtLoad };
      return () => verdict;
    } finally {
      assertions = undefined;
    }
    return (trace, task) => {
      currentTask = task;
      logs = [...printedAtLoad];
      const verdict = combine(found.map((assertion) => attempt(assertion, trace, task)));
      return logs.length > 0 ? { ...verdict, logs } : verdict;
    };
  }

  return { globals, load };
}

function combine(verdicts: Verdict[]): Verdict {
  if (verdicts.length === 1 && verdicts[0]) return verdicts[0];
  // Within one grader a throw outweighs a fail: it is a single piece of code, and it broke.
  const thrown = verdicts.find((verdict) => verdict.status === "error");
  if (thrown) return thrown;
  const status = verdicts.reduce<Status>((worst, verdict) => worse(worst, verdict.status), "pass");
  const deciding = verdicts.filter((verdict) => verdict.status === status);
  const earned = sumBy(verdicts, (verdict) => verdict.score ?? Number(verdict.status === "pass"));
  return {
    status,
    reason: deciding.map((verdict) => verdict.reason).join("; "),
    steps: deciding.flatMap((verdict) => verdict.steps ?? []),
    score: verdicts.some((verdict) => verdict.status === "unscored") ? undefined : earned / verdicts.length,
  };
}
