import { withErrorPattern } from "../../graders/error-pattern.ts";
import { applyCheck, type Check } from "../../graders/grade.ts";
import { humanVerdict, overrule } from "../../graders/human.ts";
import { judgeCheck } from "../../graders/judge/check.ts";
import { REASON_LENGTH, STOPPED, timedOut, timedOutLoading } from "../../graders/limits.ts";
import { indexTasks, resolveTask } from "../../graders/task.ts";
import { byOffset } from "../../model/given.ts";
import { isRequired, type Grader } from "../../model/grader.ts";
import { deepFreeze } from "../../model/json.ts";
import type { SuiteTask } from "../../model/suite.ts";
import type { Trace } from "../../model/trace.ts";
import { worse, type Status, type Verdict } from "../../model/verdict.ts";
import { clip } from "../../model/words.ts";
import { graderKey } from "../grader-key.ts";
import { BEAT_MS, CELL, type Beat, type ColumnJob, type ColumnPart, type GradeRequest } from "../protocol.ts";
import { checkFor } from "./checks.ts";
import { labelOf } from "../../model/trial.ts";

const KEPT_CHECKS = 10_000;
const EVIDENCE_STEPS = 500;
const LOG_CHARACTERS_PER_CHUNK = 1_000_000;

const checks = new Map<string, Check>();

export async function gradeChunk(request: GradeRequest, traces: Trace[], announce: (beat: Beat) => void) {
  const tasks = indexTasks(deepFreeze(JSON.parse(request.tasks) as SuiteTask[]));
  const joined = traces.map((trace) => resolveTask(trace, tasks.get(trace.task), request.joinDiffering));
  const hung = new Set(request.hung);
  const pattern = request.errorPattern ? new RegExp(request.errorPattern) : undefined;
  const seen: Trace[] = pattern ? [] : traces;

  let lastBeat = 0;
  function beat({ key: column }: ColumnJob, grader: string, offset: number) {
    lastBeat = Date.now();
    announce({ column, grader, offset });
  }

  async function prepare(column: ColumnJob) {
    if (checks.size > KEPT_CHECKS) checks.clear();
    for (const grader of column.grader ? [column.grader] : new Set(joined.flatMap(({ graders }) => graders))) {
      const key = graderKey(grader);
      if (grader.type === "human" || grader.type === "judge" || checks.has(key) || knownHang(key, -1)) continue;
      if (grader.type === "code" || Date.now() - lastBeat > BEAT_MS) beat(column, key, -1);
      checks.set(key, await checkFor(grader));
    }
  }

  /** Waits for nothing, as the engine compiles a loop with an `await` in it again and again. */
  function gradeColumn(column: ColumnJob): ColumnPart {
    const cap = verdictCap();
    const given = byOffset(column.given ?? []);
    lastBeat = 0;

    function ownVerdict(grader: Grader, offset: number): Verdict {
      if (grader.type === "human") return humanVerdict(grader.question, given[offset]);
      const key = graderKey(grader);
      const known = hung.size > 0 && knownHang(key, offset);
      if (known) return known;
      const { task, reference } = joined[offset] as (typeof joined)[number];
      const check = grader.type === "judge" ? judgeCheck(grader, given[offset], reference) : (checks.get(key) as Check);
      if (column.careful || Date.now() - lastBeat > BEAT_MS) beat(column, key, offset);
      // The suite's pattern can hang too, so it runs after the beat.
      const trace = (seen[offset] ??= withErrorPattern(traces[offset] as Trace, pattern as RegExp));
      return applyCheck(check, trace, task, grader.role);
    }

    function verdictOn(grader: Grader, offset: number): Verdict {
      const verdict = cap(ownVerdict(grader, offset));
      return grader.overruledBy ? cap(overrule(grader, verdict, given[offset])) : verdict;
    }

    const cells = new Uint8Array(traces.length);
    const lines = joined.map(({ graders }, offset) => {
      if (column.grader) {
        const verdict = verdictOn(column.grader, offset);
        cells[offset] = CELL[verdict.status];
        return JSON.stringify([verdict]);
      }
      let status: Status | undefined;
      const verdicts = graders.map((grader) => {
        const verdict = verdictOn(grader, offset);
        if (isRequired(grader)) status = worse(status, verdict.status);
        // A task's graders have no column each, so their verdicts say whose they are.
        return { ...verdict, grader: labelOf(grader) };
      });
      cells[offset] = CELL[status ?? "none"];
      return JSON.stringify(verdicts);
    });
    return { cells, details: lines.join("\n") };
  }

  function knownHang(key: string, offset: number): Verdict | undefined {
    if (hung.has(`${key}/${offset}`)) return timedOut(request.timeoutSeconds);
    if (hung.has(`${key}/-1`)) return timedOutLoading(request.timeoutSeconds);
    if (hung.has(key)) return STOPPED;
    return undefined;
  }

  const parts: ColumnPart[] = [];
  for (const column of request.columns) {
    await prepare(column);
    parts.push(gradeColumn(column));
  }
  return parts;
}

/** Bounds what one column sends to the page. */
function verdictCap() {
  let logBudget = LOG_CHARACTERS_PER_CHUNK;
  return (verdict: Verdict): Verdict => {
    const { reason, steps, logs } = verdict;
    if (reason.length <= REASON_LENGTH && (steps?.length ?? 0) <= EVIDENCE_STEPS && !logs) return verdict;
    for (const line of logs ?? []) logBudget -= line.length;
    return {
      ...verdict,
      reason: clip(reason, REASON_LENGTH),
      steps: steps?.slice(0, EVIDENCE_STEPS),
      logs:
        logs && logBudget < 0 ? ["(Earlier traces printed too much. Make a scratch copy to see this one's.)"] : logs,
    };
  };
}
