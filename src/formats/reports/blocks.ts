// A report before it has a format. Users' text is marked, so that no format can take it for markup.
import type { GatedRun } from "../../graders/run-gate.ts";
import { maskOwnKeys, maskSecrets } from "../../graders/secrets.ts";
import type { Suite } from "../../model/suite.ts";
import { isDerivedId } from "../../model/trace.ts";
import type { Trial } from "../../model/trial.ts";
import { count } from "../../model/words.ts";
import type { Interval } from "../../stats/interval.ts";
import type { RunVerdict } from "../../stats/paired.ts";

export interface ReportRun extends GatedRun {
  name: string;
}

export interface ReportInput {
  suite: Suite;
  /** With exactly two, the second is compared with the first. */
  runs: ReportRun[];
}

export interface Room {
  /** The most rows in a table. */
  rows: number;
  /** How many of the latest runs are shown in detail. */
  runs: number;
  /** The most graders whose reasons are given for one trial. */
  reasons: number;
}

/** A bare string is the report's own words. */
export type Text = string | { quoted: string } | Text[];
export type Cell = Text | { rate: Interval };

export type Block =
  | { kind: "heading"; level: 1 | 2 | 3; text: Text }
  | { kind: "paragraph"; text: Text }
  | { kind: "finding"; title: string; text: string; verdict?: RunVerdict }
  | { kind: "table"; head: string[]; rows: Cell[][] };

export const quoted = (text: string): Text => ({ quoted: text });
export const heading = (level: 1 | 2 | 3, text: Text): Block => ({ kind: "heading", level, text });
export const paragraph = (text: Text | undefined | false): Block[] => (text ? [{ kind: "paragraph", text }] : []);

/** Nothing where there are no items. It says how many it leaves out. */
export function table<Item>(head: string[], items: Item[], cells: (item: Item) => Cell[], most = Infinity): Block[] {
  if (items.length === 0) return [];
  const rest = items.length - most;
  return [
    { kind: "table", head, rows: items.slice(0, most).map(cells) },
    ...paragraph(rest > 0 && `And ${count(rest)} more.`),
  ];
}

export const section = (title: string, blocks: Block[]) => (blocks.length > 0 ? [heading(3, title), ...blocks] : []);

/** The suite goes along because a password in a grader's arguments may be repeated in a reason. */
export const masked = <Content>(suite: Suite, content: Content) =>
  maskOwnKeys(maskSecrets({ suite, content }, () => {}).content);

export const ENDINGS = {
  limit: "The agent hit its limit.",
  crash: "The agent crashed.",
  "harness-error": "The harness broke.",
};

export const faultsOf = ({ marks }: Trial) => marks.filter(({ status }) => status !== "pass");

/** A secret that was cut short would not be recognised, so a word or a quoted value that is cut goes whole. */
const CUT_SHORT = /(?:[:=] *\\*(?:"[^"]*|'[^']*)|[!-~]*)…$/;

export const openingOf = ({ opening }: Trial) => opening?.replace(CUT_SHORT, "…");

/** Gives a task's cell: its id, and how its first trial opens where the trials say. */
export function taskNamer(trials: Trial[]): (task: string) => Text {
  const first = new Map<string, Trial>();
  for (const trial of trials) if (trial.opening && !first.has(trial.task)) first.set(trial.task, trial);
  return (task) => {
    const trial = first.get(task);
    const opening = trial && openingOf(trial);
    if (!opening) return quoted(task);
    return isDerivedId(task) ? quoted(opening) : [quoted(task), ": ", quoted(opening)];
  };
}
