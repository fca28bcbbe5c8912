// All that can be set against a judge, or be one, among the traces in view.
import type { Chunk } from "../formats/chunk.ts";
import type { CalibrationSetup } from "../model/calibration.ts";
import { isRequired } from "../model/grader.ts";
import { groupBy } from "../model/group-by.ts";
import { isAnswer, type Review } from "../model/label.ts";
import { allGraders, type Suite } from "../model/suite.ts";
import { isVerdict } from "../review/calibration/figures.ts";
import { holdsClasses, type Columns } from "../review/calibration/from-traces.ts";
import { randomTest, type Source } from "../review/calibration/sources.ts";
import { inOrder, withReader } from "../sandbox/readers.ts";
import { beforeOverruling } from "./labels-overruled.ts";
import { labelsInView } from "./labels.ts";
import { cellName, decides, type Span, type Table } from "./table.ts";
import { workspace } from "./workspace.ts";

const columnsByChunk = new WeakMap<Chunk, Columns>();

export async function readColumns(chunks: Chunk[]): Promise<Columns[]> {
  const all: Columns[] = [];
  const read = async (chunk: Chunk) => {
    const columns = columnsByChunk.get(chunk) ?? (await withReader((reader) => reader.labelColumnsOf(chunk)));
    columnsByChunk.set(chunk, columns);
    return columns;
  };
  for await (const columns of inOrder(chunks, read)) all.push(columns);
  return all;
}

/** For each chunk, the places of the traces that these examples came from. */
export async function findExamples(chunks: Chunk[], examples: string[]): Promise<number[][]> {
  const all: number[][] = [];
  const find = (chunk: Chunk) => withReader((reader) => reader.examplesAmong(chunk, examples));
  for await (const offsets of inOrder(examples.length > 0 ? chunks : [], find)) all.push(offsets);
  return all;
}

export const isVouchedFor = (atRandom: CalibrationSetup["atRandom"], id: string, { run }: Span) =>
  atRandom?.some((claim) => claim.source === id && claim.run === run.row.createdAt) ?? false;

/** `columns` has an entry for each span. */
export function columnSources(
  { spans, hidden, summaries }: Table,
  columns: Columns[],
  atRandom: CalibrationSetup["atRandom"],
): Source[] {
  return [...new Set(columns.flatMap((chunk) => [...chunk.keys()]))].flatMap((name): Source[] => {
    const parts = columns.map((chunk) => chunk.get(name));
    if (parts.includes(null)) return [];
    const values = parts.flatMap((part) => part ?? []).filter((value) => value !== undefined);
    if (!holdsClasses(values)) return [];
    const complete = values.length === summaries.length;
    const isScore =
      values.every((value) => value === "0" || value === "1") &&
      summaries.some(({ scores }) => Object.hasOwn(scores, name));
    const id = `column:${name}`;
    const said = () =>
      spans.flatMap((span, at) => {
        const random = complete || isVouchedFor(atRandom, id, span);
        return (parts[at] ?? []).flatMap((value, offset) => {
          const row = span.start + offset;
          return value === undefined || hidden?.[row] ? [] : { row, rater: name, value, random };
        });
      });
    return [{ id, kind: "column", name, complete, isScore, said }];
  });
}

export const WHOLE_SUITE = "suite";

const votesIn = (cells: Uint8Array, rater: string) => () =>
  Array.from(cells, cellName).flatMap((value, row) => (isVerdict(value) ? { row, rater, value, random: false } : []));

/** A grader's own verdicts: where a person overruled it, it would otherwise agree with them for free. */
export function graderSources(table: Table): Source[] {
  const { columns, overall } = beforeOverruling(table);
  const sources = columns.flatMap(({ grader, name, cells }): Source[] =>
    !grader || grader.type === "human"
      ? []
      : [{ id: `grader:${name}`, kind: "grader", name, grader, said: votesIn(cells, name) }],
  );
  const name = "All required graders together";
  const whole: Source = { id: WHOLE_SUITE, kind: "grader", name, said: votesIn(overall.cells, name) };
  return columns.filter(({ grader }) => decides(grader)).length > 1 && !restsOnLabels(workspace().suite)
    ? [...sources, whole]
    : sources;
}

/** The suite's verdict then holds the labels or scores that it would be set against. */
const restsOnLabels = (suite: Suite) =>
  allGraders(suite).some((grader) => isRequired(grader) && (grader.type === "human" || grader.type === "recorded"));

/** One source for each question, with all who answered it. */
export function labelSources(table: Table, { labels, draws }: Review): Source[] {
  const isRandom = randomTest(labels, draws);
  return [...groupBy(labels.filter(isAnswer), ({ question }) => question)].map(([name, answers]) => ({
    id: `labels:${name}`,
    kind: "labels",
    name,
    said: () =>
      labelsInView(table, answers).flatMap((label) => {
        const { row, rater, value, draw } = label;
        const random = isRandom(label);
        // A panel's queue is mostly its hardest cases, so even its bare counts would mislead.
        return draw.kind === "panel" && !random ? [] : { row, rater, value, random };
      }),
  }));
}
