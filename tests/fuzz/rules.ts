// What must hold for all that comes of an input. Each throws where it does not.
import { unpackWhole } from "../../src/formats/chunk.ts";
import { readRecord } from "../../src/formats/read.ts";
import { parseSuiteFile, suiteFileText } from "../../src/formats/suite-file.ts";
import { toChunk } from "../../src/formats/summary.ts";
import { applyCheck } from "../../src/graders/grade.ts";
import { prepareCheck } from "../../src/graders/prepare.ts";
import { resolveTask } from "../../src/graders/task.ts";
import { runsCode } from "../../src/model/grader.ts";
import { isSavedAs } from "../../src/model/large-integers.ts";
import { messageOf } from "../../src/model/words.ts";
import type { Suite } from "../../src/model/suite.ts";
import type { Trace } from "../../src/model/trace.ts";
import type { Input } from "./inputs.ts";

const LEAKS = ["undefined", "[object Object]"];

function checkLeaks(text: string, { contents }: Input, subject: string): void {
  for (const leak of LEAKS) {
    const at = text.indexOf(leak);
    if (at >= 0 && !contents.some((bytes) => bytes.includes(leak)))
      throw new Error(`${subject} says ${leak}: ${text.slice(Math.max(0, at - 60), at + 40)}`);
  }
}

export function checkMessage(message: unknown, input: Input): void {
  if (typeof message !== "string" || !/\p{L}/u.test(message) || /(?:: | \(\)|: \.)\.?$/.test(message))
    throw new Error(`A message is empty, or its cause is: ${JSON.stringify(message)}`);
  checkLeaks(message, input, "A message");
}

/** The path to the first difference. A field that is undefined equals one that is absent, and -0 equals 0. */
function difference(a: unknown, b: unknown): string | undefined {
  if (a === b || isSavedAs(a, b)) return undefined;
  if (!a || !b || typeof a !== "object" || typeof b !== "object" || Array.isArray(a) !== Array.isArray(b))
    return `: ${JSON.stringify(b)?.slice(0, 40)} for ${typeof a === "number" ? a : JSON.stringify(a)?.slice(0, 40)}`;
  for (const key in a) {
    const found = difference(a[key], b[key]);
    if (found) return `.${key}${found}`;
  }
  for (const key in b) if (b[key] !== undefined && !Object.hasOwn(a, key)) return `.${key} is new`;
  return undefined;
}

function checkSame(before: unknown, after: () => unknown, way: string): void {
  let found;
  try {
    found = difference(before, after());
  } catch (cause) {
    // An InputError is no excuse here, as the input was accepted.
    found = ` is refused: ${messageOf(cause)}`;
  }
  if (found) throw new Error(`${way}, it${found}`);
}

export async function checkStored(traces: Trace[]): Promise<void> {
  const names = JSON.stringify(traces.map(({ id, trial }) => [id, trial]));
  const unpacked = await unpackWhole({ ...toChunk(traces), id: "chunk", names });
  checkSame(traces, () => unpacked, "Stored in a chunk");
}

/** Exports and backups hold traces as JSON, and one that is refused keeps a whole backup from being restored. */
export function checkSaved(traces: Trace[], input: Input): void {
  for (const trace of traces) {
    const saved = JSON.stringify({ ...trace, toolCalls: undefined });
    checkLeaks(saved, input, "A trace");
    checkSame(trace, () => readRecord(JSON.parse(saved))[0], "Saved and read again");
  }
}

/** A suite's own code is never run. */
export async function checkSuite(suite: Suite, traces: Trace[], input: Input): Promise<void> {
  checkSame(suite, () => parseSuiteFile(suiteFileText(suite)).suite, "Saved and opened again");
  for (const trace of traces) {
    const { task, graders } = resolveTask(trace, suite.tasks[0], true);
    for (const grader of [...suite.graders, ...graders].filter((one) => !runsCode(one))) {
      const { reason } = applyCheck(await prepareCheck(grader, undefined), trace, task, grader.role);
      // Grading turns what is thrown into this verdict.
      if (reason.startsWith("The grader broke")) throw new Error(`${grader.type}: ${reason}`);
      if (reason.trim() === "") throw new Error(`${grader.type} gives no reason.`);
      // promptfoo's templates write an object as [object Object], so a configuration's own values may hold that.
      checkLeaks(input.kind === "yaml" ? reason.replaceAll("[object Object]", "") : reason, input, "A verdict");
    }
  }
}
