// Takes inputs until none is left. It is a thread of its own, so that an endless loop can be seen and stopped.
import { parentPort, workerData } from "node:worker_threads";
import { readAll } from "../../src/formats/read.ts";
import * as parsers from "../../src/graders/changes/parsers.ts";
import { holdParsers } from "../../src/graders/runtimes/parsers.ts";
import { deepFreeze } from "../../src/model/json.ts";
import { inputAt } from "./inputs.ts";
import { asFile, opens } from "./open.ts";
import { checkStored } from "./rules.ts";
import { loadSeeds } from "./seeds.ts";

const { fixtures, more, seed, from, end, next, current } = workerData;
const seeds = loadSeeds(fixtures, more);
const graded = deepFreeze((await readAll(asFile(seeds.saved))).traces);
holdParsers(parsers);

const report = (index: number, thrown) => parentPort.postMessage({ index, fault: thrown?.stack ?? String(thrown) });

/** A chunk costs more than reading an input does, so many inputs share one. */
const INPUTS_IN_CHUNK = 20;
const waiting = [];

async function storeWaiting() {
  const held = waiting.splice(0);
  try {
    await checkStored(held.flatMap(({ read }) => read));
  } catch (thrown) {
    for (const { index, read } of held) await checkStored(read).catch((own) => report(index, own));
    report(held[0].index, new Error(`It shares a faulty chunk with the next inputs. ${String(thrown)}`));
  }
}

// Most inputs throw and catch several errors, whose stacks are wanted only when one input is looked into.
if (end - from > 1) Error.stackTraceLimit = 0;

const tally = {};
for (let index; (index = Atomics.add(next, 0, 1)) < end;) {
  Atomics.store(current, 0, index);
  const input = inputAt(seeds, seed, index);
  const counts = (tally[input.kind] ??= { opened: 0, refused: 0 });
  const read = [];
  try {
    counts[(await opens(input, graded, read)) ? "opened" : "refused"]++;
  } catch (thrown) {
    report(index, thrown);
  }
  if (waiting.push({ index, read }) === INPUTS_IN_CHUNK) await storeWaiting();
}
await storeWaiting();
parentPort.postMessage({ tally });
