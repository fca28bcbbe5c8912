// Labels as a table: one row for each label going out, and whatever people have saved coming in.
import { parseDelimited } from "../formats/mapped/delimited.ts";
import { FORMULA, writeCsv } from "../formats/reports/csv.ts";
import { shownValue, type Label } from "../model/label.ts";
import { labelSchema } from "../model/label-shape.ts";
import { InputError } from "../model/limits.ts";
import { clip } from "../model/words.ts";

/** A label whose trace is named as people see it, and whose value is as its rater spelled it. */
export type Incoming = Omit<Label, "trace" | "question" | "time"> &
  Partial<Pick<Label, "trace" | "question" | "time">> & { id: string; run?: string; place: string };

const HEAD = ["run", "trace", "question", "label", "rater", "time", "note", "tags", "steps"];
const ORIGIN = ["drawn", "draw", "seed", "stratum"];

/** An apostrophe of the user's own before a formula gets a second, so that reading removes only ours. */
const isEscaped = (cell: string) => cell.startsWith("'") && FORMULA.test(cell.replace(/^'+/, ""));

export function labelsCsv(labels: (Label & { id: string; run: string })[]): string {
  const rows = labels.map((label) => {
    const { run, id, question, rater, time, note = "", tags = [], steps = [], draw } = label;
    const {
      id: drawId = "",
      seed = "",
      stratum = "",
    } = { id: undefined, seed: undefined, stratum: undefined, ...draw };
    const marks = steps.map((step) => step + 1).join(" ");
    const cells = [
      run,
      id,
      question,
      shownValue(label),
      rater,
      new Date(time).toISOString(),
      note,
      tags.join("; "),
      marks,
    ];
    return [...cells, draw.kind, drawId, String(seed), stratum].map((cell) => (isEscaped(cell) ? `'${cell}` : cell));
  });
  return writeCsv([[...HEAD, ...ORIGIN], ...rows]);
}

export const splitTags = (text: string) => [...new Set(text.split(";").flatMap((tag) => tag.trim() || []))];

const ID_NAMES = ["trace", "traceid", "id"];
const VALUE_NAMES = ["label", "value", "verdict", "rating", "code"];
const RATER_NAMES = ["rater", "reviewer", "annotator"];

/** Without a column of labels, each other column is taken as one rater's. `from` is the file's name. */
export function readLabelsCsv(text: string, from: string): Incoming[] {
  const body = text.replace(/^\ufeff/, "");
  // Notes can hold enough semicolons to mislead a guess, and our own header needs none.
  const rows = parseDelimited(body, body.startsWith(HEAD.join(",")) ? "," : undefined).rows.filter(({ cells }) =>
    cells.some((c) => c.trim()),
  );
  const namesIn = (cells: string[]) => cells.map((cell) => cell.toLowerCase().replace(/[\s_-]/g, ""));
  const start = rows.findIndex(({ cells }) => namesIn(cells).some((name) => ID_NAMES.includes(name)));
  const head = rows[start]?.cells;
  if (!head) {
    const found = rows[0] ? `Its first row holds: ${clip(rows[0].cells.join(", "), 200)}.` : "It is empty.";
    throw new InputError(`${from} has no column called “trace” or “id”. ${found}`);
  }
  const names = namesIn(head);
  const columnOf = (wanted: string[]) => wanted.map((name) => names.indexOf(name)).find((at) => at >= 0) ?? -1;
  const reserved = [...HEAD, ...ORIGIN, ...ID_NAMES, ...RATER_NAMES, "notes", "comment", ""];
  const single = columnOf(VALUE_NAMES);
  const columns = single >= 0 ? [single] : names.flatMap((name, at) => (reserved.includes(name) ? [] : at));

  const labels = rows.slice(start + 1).flatMap(({ cells, line }) => {
    const at = (column: number) => (isEscaped(cells[column] ?? "") ? cells[column]?.slice(1) : cells[column]) ?? "";
    const cell = (...wanted: string[]) => at(columnOf(wanted));
    const place = `Line ${line}`;
    const time = Date.parse(/^\d{4}-\d\d-\d\d/.test(cell("time")) ? cell("time") : "");
    const tags = splitTags(cell("tags"));
    const steps = (cell("steps").match(/[1-9]\d{0,8}/g) ?? []).map((step) => Number(step) - 1);
    const origin = { kind: cell("drawn"), id: cell("draw"), seed: parseInt(cell("seed")), stratum: cell("stratum") };
    const shared = {
      place,
      id: cell(...ID_NAMES).trim(),
      run: cell("run") || undefined,
      question: cell("question").trim() || undefined,
      time: time >= 0 ? time : undefined,
      note: cell("note", "notes", "comment") || undefined,
      tags: tags.length > 0 ? tags : undefined,
      steps: steps.length > 0 ? steps : undefined,
      draw: labelSchema.shape.draw.safeParse(origin).data ?? { kind: "imported" as const, from },
    };
    return columns.map((column) => ({
      ...shared,
      value: at(column).trim(),
      rater: single >= 0 ? cell(...RATER_NAMES).trim() || from.replace(/\.\w+$/, "") : (head[column] ?? "").trim(),
    }));
  });
  if (labels.length === 0) throw new InputError(`${from} holds no labels. Put them in a column called “label”.`);
  return labels;
}
