// The way into the record from the page. Sandboxes have no storage, so no agent or grader can reach it.
import { maskOwnKeys } from "../graders/secrets.ts";
import type { Entry } from "../review/record/entry.ts";
import { db } from "../storage/db.ts";
import { addEntries } from "../storage/record.ts";
import { Outbox } from "./outbox.ts";
import { seal } from "./record-chain.ts";
import { traceNamer } from "./record-names.ts";

function withNames(entry: Entry, nameOf: (key: string) => string): Entry {
  const named = <Item extends { trace: string }>(item: Item) => ({ ...item, trace: nameOf(item.trace) });
  switch (entry.kind) {
    case "label":
      return { ...entry, before: entry.before && named(entry.before), after: entry.after && named(entry.after) };
    case "draw":
      return { ...entry, draw: { ...entry.draw, items: entry.draw.items.map(named) } };
    case "panel":
      return { ...entry, cases: entry.cases.map(named) };
    default:
      return entry;
  }
}

/** Takes traces by their keys. The write that it returns may join a wider transaction. */
export function recordWrite(suiteId: string, entry: Entry | Entry[]) {
  const nameOf = traceNamer();
  const entries = maskOwnKeys([entry].flat().map((one) => withNames(one, nameOf)));
  return () => db.transaction("rw", db.record, () => addEntries(suiteId, entries).then(() => seal(suiteId)));
}

export const recordOutbox = new Outbox("Some of the record was", (write: () => Promise<unknown>) => write());

export const appendToRecord = (suiteId: string, entry: Entry | Entry[]) =>
  recordOutbox.add(recordWrite(suiteId, entry));
