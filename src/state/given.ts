// Given verdicts on the traces that this tab has loaded. They belong to the run, so suites that share it share them.
import { create } from "zustand";
import type { Given, GivenAt } from "../model/given.ts";
import { db, type GivenRow } from "../storage/db.ts";
import { onStoredChunks } from "../storage/runs.ts";
import { Outbox } from "./outbox.ts";
import { runsStored } from "./run-arrivals.ts";

/** By chunk id. A chunk's list is replaced whenever it changes. */
export const useGiven = create<{ chunks: ReadonlyMap<string, GivenAt[]> }>(() => ({ chunks: new Map() }));

const NONE: GivenAt[] = [];

export const givenIn = (chunkId: string) => useGiven.getState().chunks.get(chunkId) ?? NONE;

export const givenOn = (chunkId: string, offset: number): Given[] =>
  givenIn(chunkId).filter((given) => given.offset === offset);

const identity = ({ offset, source, basis }: GivenAt) => `${offset} ${source} ${basis}`;

export function showGiven(rows: GivenRow[]) {
  if (rows.length === 0) return;
  const touched = new Map<string, Map<string, GivenAt>>();
  for (const { chunkId, ...given } of rows) {
    const known = touched.get(chunkId) ?? new Map(givenIn(chunkId).map((old) => [identity(old), old]));
    touched.set(chunkId, known.set(identity(given), given));
  }
  const chunks = new Map(useGiven.getState().chunks);
  for (const [chunkId, known] of touched) chunks.set(chunkId, [...known.values()]);
  useGiven.setState({ chunks });
}

const chunkOf = ({ chunkId }: GivenRow) => chunkId;

export const putGiven = (rows: GivenRow[]) =>
  db.transaction("rw", db.chunks, db.given, async () => db.given.bulkPut(await onStoredChunks(rows, chunkOf)));

const outbox = new Outbox("Some verdicts were", (rows: GivenRow[]) =>
  runsStored(rows.map(chunkOf)).then(() => putGiven(rows)),
);

/** Each replaces what its source said before of that trace on the same basis. Record many at once where you can. */
export async function recordGiven(rows: GivenRow[]) {
  if (rows.length === 0) return;
  showGiven(rows);
  await outbox.add(rows);
}

export const storedGiven = (chunkIds: string[]) => db.given.where("chunkId").anyOf(chunkIds).toArray();
