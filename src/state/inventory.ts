// What is in the browser's storage now, read from the storage itself.
import type { Table } from "dexie";
import { RUNTIMES } from "../graders/runtimes/needs.ts";
import { groupBy } from "../model/group-by.ts";
import { sum, sumBy } from "../model/sum.ts";
import { plural } from "../model/words.ts";
import { CACHE_NAME } from "../sandbox/offline-cache.ts";
import { runtimeAt } from "../sandbox/offline-files.ts";
import { db } from "../storage/db.ts";
import { ownItems } from "../storage/web-storage.ts";
import { hasStorage } from "./saving.ts";

export interface Holding {
  kind: string;
  amount: string;
  bytes: number;
}

/** Near enough: the browser adds its indexes, and may compress. */
function sizeOf(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (value instanceof Blob) return value.size;
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value !== "object" || value === null) return 8;
  return sum((value instanceof Map ? [...value] : Array.isArray(value) ? value : Object.entries(value)).map(sizeOf));
}

/** Row by row, so that a large table is never in memory whole. */
async function holding(kind: string, tables: Pick<Table<unknown>, "each">[], ...amounts: string[]): Promise<Holding> {
  let bytes = 0;
  for (const table of tables) await table.each((row) => (bytes += sizeOf(row)));
  return { kind, amount: amounts.join(", "), bytes };
}

const rowsOf = async (table: Pick<Table, "count">, one: string, many?: string) =>
  plural(await table.count(), one, many);

export async function inDatabase(): Promise<Holding[]> {
  if (!(await hasStorage())) return [];
  const runs = await db.runs.toArray();
  const traces = plural(
    sumBy(runs, (run) => run.traces),
    "trace",
  );
  const graded = new Set((await db.verdicts.toCollection().primaryKeys()).map(([suiteId]) => suiteId));
  return [
    await holding(
      "Suites",
      [db.suites, db.versions],
      await rowsOf(db.suites, "suite"),
      await rowsOf(db.versions, "version"),
    ),
    await holding(
      "Traces",
      [db.runs, db.chunks, db.plans, db.links, db.spill],
      `${traces} in ${plural(runs.length, "run")}`,
    ),
    await holding("Verdicts", [db.verdicts, db.given], `for ${plural(graded.size, "suite")}`),
    await holding("Labels", [db.labels, db.draws], await rowsOf(db.labels, "label"), await rowsOf(db.draws, "queue")),
    await holding("Models' replies", [db.replies], await rowsOf(db.replies, "reply", "replies")),
    await holding("The record", [db.record], await rowsOf(db.record, "entry", "entries")),
  ];
}

export function inWebStorage(): Holding {
  const items = [...ownItems("localStorage"), ...ownItems("sessionStorage")];
  return { kind: "Settings, keys and the log below", amount: plural(items.length, "item"), bytes: sizeOf(items) };
}

export async function inCache(): Promise<Holding[]> {
  // Opening it would make it.
  if (!("caches" in window) || !(await caches.has(CACHE_NAME).catch(() => false))) return [];
  const cache = await caches.open(CACHE_NAME);
  const files = await Promise.all(
    (await cache.keys()).map(async (request) => {
      const runtime = runtimeAt(request.url);
      const blob = await (await cache.match(request))?.blob();
      return { part: runtime ? RUNTIMES[runtime].label : "The app", bytes: blob?.size ?? 0 };
    }),
  );
  return [...groupBy(files, ({ part }) => part)].map(([part, own]) => ({
    kind: `${part}, for use offline`,
    amount: plural(own.length, "file"),
    bytes: sumBy(own, ({ bytes }) => bytes),
  }));
}
