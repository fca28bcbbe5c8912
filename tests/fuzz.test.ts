// FUZZ_SEED, FUZZ_COUNT and FUZZ_FROM choose the inputs. FUZZ_FOLDER adds the small files of a folder to the seeds.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { inputAt, KINDS } from "./fuzz/inputs.ts";
import { loadSeeds } from "./fuzz/seeds.ts";
import { sharedNumber, watch, type Fault } from "./fuzz/watch.ts";

const { FUZZ_SEED = 1, FUZZ_COUNT = 100_000, FUZZ_FROM = 0, FUZZ_FOLDER: more } = process.env;
const [seed, count, from] = [FUZZ_SEED, FUZZ_COUNT, FUZZ_FROM].map(Number);
const fixtures = join(import.meta.dirname, "fixtures");
const THREADS = Math.min(availableParallelism(), 4);
const PATIENCE_SECONDS = 30;
const FAULTS_SHOWN = 150;

async function bundledWorker(): Promise<string> {
  const outDir = mkdtempSync(join(tmpdir(), "tracegrade-fuzz-"));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  const output = { entryFileNames: "worker.mjs", codeSplitting: false };
  await build({
    configFile: false,
    publicDir: false,
    logLevel: "error",
    ssr: { noExternal: true },
    build: { ssr: join(import.meta.dirname, "fuzz/worker.ts"), outDir, rolldownOptions: { output } },
  });
  return join(outDir, "worker.mjs");
}

/** The first of each kind, with its input saved to a file. */
function described(faults: Fault[]): string[] {
  if (faults.length === 0) return [];
  const seeds = loadSeeds(fixtures, more);
  const folder = mkdtempSync(join(tmpdir(), "tracegrade-faults-"));
  const kindOf = ({ fault }: Fault) =>
    fault
      .split("\n", 2)
      .join()
      .replace(/".*"|\d+|(?<=, it\.[\d.]*\w+)\.[^:]*/g, "");
  const kinds = new Map(faults.toSorted((a, b) => b.index - a.index).map((fault) => [kindOf(fault), fault]));
  return [...kinds.values()].slice(0, FAULTS_SHOWN).map(({ index, fault }) => {
    const { name, bytes } = inputAt(seeds, seed, Math.max(index, 0));
    const path = join(folder, `${index}-${name}`);
    writeFileSync(path, bytes);
    return `FUZZ_SEED=${seed} FUZZ_FROM=${index} FUZZ_COUNT=1 (${path})\n${fault.split("\n", 4).join("\n")}`;
  });
}

test(`${count} mutated inputs give no crash, hang or empty message`, { timeout: 0 }, async ({ annotate }) => {
  const script = await bundledWorker();
  const data = { fixtures, more, seed, from, end: from + count, next: sharedNumber(from) };
  const threads = await Promise.all(Array.from({ length: THREADS }, () => watch(script, data, PATIENCE_SECONDS)));
  const totals = KINDS.map((kind) => {
    const total = (outcome) => threads.reduce((sum, { tally }) => sum + (tally[kind]?.[outcome] ?? 0), 0);
    return { kind, opened: total("opened"), refused: total("refused") };
  });
  await annotate(totals.map(({ kind, opened, refused }) => `${kind}: ${opened} opened, ${refused} refused`).join("; "));

  const faults = described(threads.flatMap((thread) => thread.faults));
  if (faults.length > 0) expect.fail(faults.join("\n\n"));
  expect(totals.reduce((sum, { opened, refused }) => sum + opened + refused, 0)).toBe(count);
  // A kind that is always refused, or never, is not being tried in depth.
  if (count >= 10_000) expect(totals.filter(({ opened, refused }) => opened === 0 || refused === 0)).toEqual([]);
});

test.each([
  ["for (;;);", "It hangs."],
  ["await new Promise(() => {});", "It waits for something that never comes."],
  ["setTimeout(() => null.field);", "It ended the thread: TypeError"],
])("a thread that runs %j is a fault of its input", async (code, fault) => {
  const source = `import { workerData } from "node:worker_threads"; workerData.current[0] = 7; ${code}`;
  const { faults } = await watch(
    new URL(`data:text/javascript,${source}`),
    {},
    fault === "It hangs." ? 0.2 : PATIENCE_SECONDS,
  );
  expect(faults).toEqual([{ index: 7, fault: expect.stringContaining(fault) }]);
});
