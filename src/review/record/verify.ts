// Whether a record's text is still the chain that was written, and what that does not prove.
import { isObject, parseJson } from "../../model/json.ts";
import { InputError } from "../../model/limits.ts";
import { closingLine, ownHash, START, statedHash, type Link } from "./chain.ts";
import { entrySchema, type Numbered } from "./entry.ts";

export interface Checked {
  /** The entries before any fault, but for kinds that this version does not know. */
  entries: Numbered[];
  /** One for each entry before any fault. */
  hashes: string[];
  fault?: { entry: number; message: string };
}

function faultIn(line: string, value: unknown, last: Link): string | undefined {
  const hash = statedHash(line);
  if (!isObject(value)) return "was altered: it is no JSON object";
  if (value.kind === "end") return "is missing, or the closing line was altered or moved";
  if (hash !== ownHash(line)) return "was altered: its text does not give its hash";
  if (value.n !== last.n + 1) return `is missing or out of order: entry ${JSON.stringify(value.n)} stands in its place`;
  if (value.prev !== last.hash) return "does not follow from the entry before it: one of the two was rewritten";
  return undefined;
}

/** Line ends, blank lines and a byte order mark are no part of the record. */
export function checkRecord(text: string): Checked {
  const lines = text
    .replace(/^\ufeff/, "")
    .split(/\r\n?|\n/)
    .filter((line) => line.trim() !== "");
  if (!lines.some((line) => /"hash":\s*"[0-9a-f]{64}"/.test(line)))
    throw new InputError("This is no Tracegrade record: none of its lines holds a hash.");

  const checked: Checked = { entries: [], hashes: [] };
  let last = START;
  const failed = (what: string) => ({
    ...checked,
    fault: { entry: last.n + 1, message: `Entry ${last.n + 1} ${what}.` },
  });
  for (const [at, line] of lines.entries()) {
    if (line === closingLine(last)) return at === lines.length - 1 ? checked : failed("comes after the closing line");
    const value = parseJson(line);
    const fault = faultIn(line, value, last);
    if (fault) return failed(fault);
    last = { n: last.n + 1, hash: statedHash(line) as string };
    checked.hashes.push(last.hash);
    const { data } = entrySchema.safeParse(value);
    if (data) checked.entries.push({ ...data, n: last.n, time: (value as { time: string }).time });
  }
  return failed("is missing: the record stops without its closing line");
}

export const lastHash = ({ hashes }: Checked) => hashes.at(-1) ?? START.hash;

/** Whether a hash that was kept elsewhere belongs to this record, and how far it vouches for it. */
export function againstKept({ hashes }: Checked, kept: string): { holds: boolean; message: string } {
  const n = hashes.indexOf(kept.trim().toLowerCase()) + 1;
  if (n === 0)
    return { holds: false, message: "No entry has the kept hash: this is another record, or was rewritten or cut." };
  const later = n < hashes.length ? " It says nothing of the later ones." : "";
  return { holds: true, message: `The kept hash vouches for entries 1 to ${n}.${later}` };
}

export const NOT_PROVED =
  "A chain shows only that the entries are as they were when its last hash was taken. Anyone who holds the file can rewrite it and work out new hashes, so compare the last hash with a copy kept elsewhere. It does not prove who labelled, when, that they read with care, or that nothing was left out.";
