// Which rows the grid shows, and which of them is selected.
import { create } from "zustand";
import { Abandoned } from "../sandbox/lane.ts";
import { CELL } from "../sandbox/protocol.ts";
import { focusOn } from "./focus.ts";
import { poolFor } from "./grading-pool.ts";
import { attempt } from "./notices.ts";
import { useResults } from "./results.ts";
import { currentView, useRoute, type View } from "./route.ts";
import { keyOfRow, rowOfKey, spanIndexOf, type Table } from "./table.ts";
import { workspace } from "./workspace.ts";
import { resultsByRole } from "./by-role.ts";
import { pickedRows } from "./picks.ts";
import { useImporting } from "./import-progress.ts";

interface Filtered {
  /** Rows of the table, in order. */
  visible: number[];
  selected?: number;
  searching: boolean;
  /** The text of the last search that ended. */
  found?: string;
}

export const useFiltered = create<Filtered>(() => ({ visible: [], searching: false }));

let search: { text?: string; summaries?: Table["summaries"]; matches?: Uint8Array } = {};

/** Quotation marks around the whole are taken as a search engine takes them. */
const soughtIn = ({ text = "" }: View) => text.trim().replace(/^["“]([^"“”]+)["”]$/, "$1");

function visibleRows(table: Table, view: View): number[] {
  const column = table.columns.find(({ name }) => name === view.grader);
  const verdict = view.verdict && CELL[view.verdict];
  const { cells } = column ?? table.overall;
  const moved = view.changed && useResults.getState().moved?.cells;
  const blamed = view.role && new Set(resultsByRole(table).find(({ role }) => role === view.role)?.failed);
  const picked = pickedRows(table, view);
  const rows: number[] = [];
  table.summaries.forEach(({ tools }, row) => {
    if ((verdict && cells[row] !== verdict) || (blamed && !blamed.has(row))) return;
    if (table.hidden?.[row] || (picked && !picked.has(row))) return;
    if ((moved && !moved[row]) || (search.matches && !search.matches[row])) return;
    if (!view.tool || tools.includes(view.tool)) rows.push(row);
  });
  return rows;
}

async function runSearch({ spans, summaries }: Table, text: string) {
  // The last matches stay on screen until the new ones are in.
  const mine = (search = { text, summaries, matches: search.summaries === summaries ? search.matches : undefined });
  const matches = new Uint8Array(summaries.length);
  const pool = poolFor(workspace().id);
  useFiltered.setState({ searching: true });
  try {
    const chunks = spans.map(({ loaded }) => loaded.chunk);
    const found = await pool.search.find(chunks, text, () => search === mine);
    for (const { loaded, start } of spans) matches.set(found.get(loaded.chunk) ?? [], start);
    const lower = text.toLowerCase();
    summaries.forEach(({ file }, row) => file?.toLowerCase().includes(lower) && (matches[row] = 1));
    mine.matches = matches;
  } catch (cause) {
    if (!(cause instanceof Abandoned)) throw cause;
  } finally {
    if (search === mine) {
      useFiltered.setState({ searching: false, found: text });
      update();
    }
  }
}

/** When traces arrive, the grid and its verdicts are drawn before a transcript is fetched and laid out. */
const GRID_FIRST_MS = 70;

let focused: string | undefined;

function update() {
  const { table } = useResults.getState();
  const view = currentView();
  const text = soughtIn(view);
  if (!text) search = {};
  else if (text !== search.text || table.summaries !== search.summaries) {
    attempt("Could not search the traces", () => runSearch(table, text));
  }
  const visible = visibleRows(table, view);
  const named = rowOfKey(table, view.trace);
  const selected = named === undefined || table.hidden?.[named] ? visible[0] : named;
  useFiltered.setState(({ searching, found }) => ({
    visible,
    selected,
    searching: searching && Boolean(text),
    found: text && found,
  }));

  const id = selected === undefined ? undefined : keyOfRow(table, selected);
  if (id === focused) return;
  const arriving = focused === undefined || useImporting.getState().current !== undefined;
  focused = id;
  const span = table.spans[spanIndexOf(table, selected ?? -1)];
  const target = id && span ? { id, span, offset: (selected ?? 0) - span.start } : undefined;
  const open = () => focused === id && attempt("Could not open the trace", () => focusOn(target));
  if (arriving) setTimeout(open, GRID_FIRST_MS);
  else open();
}

export function startFiltering() {
  useRoute.subscribe(update);
  useResults.subscribe((results, before) => {
    if (results.table !== before.table || results.moved !== before.moved) update();
  });
}
