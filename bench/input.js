// A case's files, the counts that they must give, and its F.
import { createReadStream, readFileSync, statSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { expectCounts, median, medianOf } from "./column.js";
import { runCounter } from "./process.js";
import { USUAL, writeWorkload } from "./workload.js";

const USUAL_LIMIT = 10;
const EDITED_LIMITS = [4, 8, 6];
/** Two tools' names, and a phrase that is in messages all through the file. */
const SEARCHES = ["send_certificate", "cancel_reservation", "please confirm"];
/** Past this, a file is too slow to time three times over. */
const LARGE_BYTES = 400e6;

export const fixture = (name) => join(import.meta.dirname, "../tests/fixtures/suites", `${name}.json`);

/** npm runs scripts from the project's root, and names the folder that it was called in. */
export const asTyped = (path) => resolve(process.env.INIT_CWD ?? "", path);

export function written(folder, name, content) {
  const path = join(folder, name);
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return path;
}

export async function runFloor(file, mostCalls) {
  return { ...(await runCounter([join(import.meta.dirname, "floor.js"), file, mostCalls])), mostCalls };
}

const linesOf = (file) => createInterface({ input: createReadStream(file, { highWaterMark: 2 ** 20 }) });

async function* withFirstLineTwice(file) {
  let copies = 2;
  for await (const line of linesOf(file)) {
    yield `${line}\n`.repeat(copies);
    copies = 1;
  }
}

async function searches(file) {
  const found = SEARCHES.map((text) => ({ text, rows: 0 }));
  for await (const line of linesOf(file)) {
    const searched = (JSON.parse(line || "{}").messages ?? []).filter(({ role }) => role !== "system");
    const text = JSON.stringify(searched).toLowerCase();
    for (const search of found) if (text.includes(search.text)) search.rows++;
  }
  return found;
}

async function otherFloor(script, { file, counts, rounds }) {
  const result = await medianOf(rounds, () => runCounter([asTyped(script), file]));
  expectCounts(result, counts);
  return result.ms;
}

/** A case is a `path` to the user's own file, or a number of `traces` to generate in some `shape`. */
export async function prepare({ path, traces, shape = USUAL }, folder) {
  const file = path ?? join(folder, "traces.jsonl");
  const builtToPass = path ? undefined : writeWorkload(file, traces, 1, shape);
  const bytes = statSync(file).size;
  const first = await runFloor(file, USUAL_LIMIT);
  if (!path) expectCounts(first, { traces, passed: builtToPass });
  const edits = [];
  for (const limit of EDITED_LIMITS) edits.push(await runFloor(file, limit));

  const counts = { traces: first.traces, passed: first.passed };
  const tasks = Math.ceil(counts.traces / shape.trials);
  const five = JSON.parse(readFileSync(fixture("five-checks"), "utf8"));
  const suite = shape.suite?.(five, tasks) ?? five;
  const input = {
    folder,
    file,
    bytes,
    counts,
    rounds: bytes > LARGE_BYTES ? 1 : 3,
    mostCalls: USUAL_LIMIT,
    edits,
    searches: await searches(file),
    suite: written(folder, "suite.json", suite),
    suiteTasks: suite.tasks.length,
    plan: { tasks, trials: shape.trials },
    /** Other traces of the same tasks. The page opens no file twice, so the user's own gains its first line again. */
    async secondRun() {
      const second = join(folder, "second.jsonl");
      if (path) await writeFile(second, withFirstLineTwice(path));
      else writeWorkload(second, traces, 2, shape);
      return second;
    },
  };
  const ownFloor = median(edits.map(({ ms }) => ms));
  const script = process.env.TRACEGRADE_FLOOR;
  const floors = script ? { floor: await otherFloor(script, input), ownFloor } : { floor: ownFloor };
  const floorNow = async () =>
    script ? otherFloor(script, { ...input, rounds: 1 }) : (await runFloor(file, USUAL_LIMIT)).ms;
  return { ...input, floors, floorNow };
}
