import { isObject } from "../../model/json.ts";
import type { Path, View } from "../../model/mapping.ts";
import { parseRecord, type Skipped } from "../parse-record.ts";
import { parseLogged } from "../python-json.ts";
import { scanRecords, sourceAt } from "../scan.ts";
import { decode, readBytes } from "../text.ts";
import { isMessage, isMessageList } from "./guess.ts";
import { rowsIn } from "./json-columns.ts";
import { isScalar, SAMPLED, valueAt, type Records, type Source, type SourceRecord } from "./source.ts";

const LIST_DEPTH = 5;
const LISTS = 30;

export async function jsonSource(file: Blob): Promise<Source> {
  const bytes = await readBytes(file, 0, file.size);
  const { documents: found, skipped } = wholeLines(bytes) ?? scanned(bytes);
  const [only, more] = found;
  const rows = only && !more ? rowsIn(only.value) : undefined;
  const documents = rows?.map((value, at) => ({ value, line: only?.line ?? 1, number: at + 1 })) ?? found;
  const lists = listsIn(documents[0]?.value, []).map((records) => ({ records }));
  return {
    format: "JSON",
    // One document with a list in it is most likely a wrapper around that list.
    views: documents.length === 1 ? [...lists, {}] : [{}, ...lists],
    open: ({ records }) => recordsAt(documents, skipped, records ? { records } : {}),
  };
}

interface Documents {
  documents: SourceRecord[];
  skipped: Skipped[];
}

/** Sound objects that stand one to a line need no scan. Undefined for any other layout. */
function wholeLines(bytes: Uint8Array): Documents | undefined {
  const documents: SourceRecord[] = [];
  for (const text of (decode(bytes) ?? "").trimEnd().split("\n")) {
    const parsed = text.startsWith("{") ? parseLogged(text) : undefined;
    if (!parsed) return undefined;
    documents.push({ value: parsed.value, line: documents.length + 1 });
  }
  return { documents, skipped: [] };
}

function scanned(bytes: Uint8Array): Documents {
  const documents: SourceRecord[] = [];
  const skipped: Skipped[] = [];
  for (const span of scanRecords(bytes, (item) => isMessage(parseLogged(decode(item) ?? "")?.value))) {
    const parsed = parseRecord(sourceAt(bytes, span));
    if (parsed && "value" in parsed) documents.push({ value: parsed.value, line: span.line, number: span.number });
    else if (parsed) skipped.push(parsed);
  }
  return { documents, skipped };
}

function recordsAt(documents: SourceRecord[], faults: Skipped[], view: View): Records | undefined {
  const { records: path } = view;
  const skipped = [...faults];
  const records = !path
    ? documents
    : documents.flatMap((document) => {
        const list = valueAt(document.value, path);
        if (Array.isArray(list))
          return list.map((value: unknown, at) => ({ value, line: document.line, number: at + 1 }));
        skipped.push({ line: document.line, cause: `There is no list at "${path.join(".")}".` });
        return [];
      });
  return records.length > 0 ? { view, records, skipped, columns: path ? undefined : flatColumns(records) } : undefined;
}

/** The keys of records that hold no list and no object, and so are a table's rows. */
function flatColumns(records: SourceRecord[]): string[] | undefined {
  const columns = new Set<string>();
  // Most records have the keys of the one before, and a comparison costs less than a look-up.
  const before: string[] = [];
  for (const { value } of records) {
    if (!isObject(value)) return undefined;
    let position = 0;
    for (const key in value) {
      if (!isScalar(value[key])) return undefined;
      if (before[position] !== key) columns.add((before[position] = key));
      position++;
    }
  }
  return [...columns];
}

/** The places of lists that could hold records. */
function listsIn(value: unknown, path: Path): Path[] {
  if (Array.isArray(value)) return value.length > 0 && !isScalar(value[0]) && !isMessageList(value) ? [path] : [];
  if (!isObject(value) || path.length === LIST_DEPTH) return [];
  const entries = Object.entries(value).slice(0, SAMPLED);
  return entries.flatMap(([key, inner]) => listsIn(inner, [...path, key])).slice(0, LISTS);
}
