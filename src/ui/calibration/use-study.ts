import { useEffect, useMemo, useState } from "react";
import type { CalibrationSetup } from "../../model/calibration.ts";
import { listed } from "../../model/words.ts";
import { isJudgeColumn, isPeopleColumn } from "../../review/calibration/column-names.ts";
import type { Columns } from "../../review/calibration/from-traces.ts";
import { sortItems, type Sorted } from "../../review/calibration/items.ts";
import {
  caseSpellings,
  fillItems,
  scoreSpellings,
  type Source,
  type Spellings,
} from "../../review/calibration/sources.ts";
import {
  columnSources,
  findExamples,
  graderSources,
  labelSources,
  readColumns,
  WHOLE_SUITE,
} from "../../state/calibration-sources.ts";
import { useLabels } from "../../state/labels.ts";
import { attempt } from "../../state/notices.ts";
import type { Table } from "../../state/table.ts";
import { useWorkspace } from "../../state/workspace.ts";

const NO_SETUP: CalibrationSetup = {};
const FIRST_SEED = 1;

export interface Study {
  table: Table;
  setup: CalibrationSetup;
  sources: Source[];
  judge?: Source;
  people: Source[];
  /** The recorded score that stands as the reference, where people do not. */
  score?: string;
  /** Every row has a label from each of `people`. */
  complete: boolean;
  spellings: Spellings;
  seed: number;
  sorted: Sorted;
}

interface Read {
  key: string;
  columns: Columns[];
  examples: number[][];
}

/** The score that a grader reads would agree with it for free. */
export const canTest = (source: Source, judge: Source | undefined) =>
  source.kind !== "grader" &&
  source !== judge &&
  !(judge?.grader?.type === "recorded" && source.kind === "column" && source.name === judge.grader.score);

/** What the judge is set against until the user chooses. */
function likeliestReferences(questions: Source[], columns: Source[], judge: Source | undefined): Source[] {
  const criterion = judge?.grader?.type === "judge" && judge.grader.criterion;
  const question = questions.find(({ name }) => name === criterion) ?? questions[0];
  if (question) return [question];
  const offered = judge ? columns.filter((column) => canTest(column, judge)) : [];
  const people = offered.filter(({ name }) => isPeopleColumn(name));
  if (people.length > 0) return people.filter(({ isScore }) => isScore === people[0]?.isScore);
  return judge?.kind === "grader" ? offered.filter(({ isScore }) => isScore).slice(0, 1) : [];
}

/** Undefined while the traces are being read. */
export function useStudy(table: Table): Study | undefined {
  const setup = useWorkspace(({ suite }) => suite.calibration ?? NO_SETUP);
  const { labels, draws } = useLabels();
  const graders = useMemo(() => graderSources(table), [table]);
  const chosen = setup.judge?.startsWith("column:")
    ? undefined
    : (graders.find(({ id }) => id === setup.judge) ??
      graders.find(({ grader }) => grader?.type === "judge") ??
      graders.find(({ id }) => id === WHOLE_SUITE) ??
      graders.find(({ grader }) => grader?.type !== "recorded") ??
      graders[0]);
  const examples = chosen?.grader?.type === "judge" ? chosen.grader.examples : undefined;

  const [read, setRead] = useState<Read>();
  const key = JSON.stringify([table.spans.map(({ loaded }) => [loaded.chunk.id, loaded.summaries.length]), examples]);
  const current = read?.key === key ? read : undefined;
  useEffect(() => {
    if (current) return undefined;
    let wanted = true;
    attempt("Could not read the traces", async () => {
      const chunks = table.spans.map(({ loaded }) => loaded.chunk);
      const texts = examples?.map(({ text }) => text) ?? [];
      const found = { key, columns: await readColumns(chunks), examples: await findExamples(chunks, texts) };
      if (wanted) setRead(found);
    });
    return () => void (wanted = false);
  }, [current, key, table.spans, examples]);

  return useMemo(() => {
    if (!current) return undefined;
    const questions = labelSources(table, { labels, draws });
    const columns = columnSources(table, current.columns, setup.atRandom);
    const sources = [...graders, ...questions, ...columns];
    const judge =
      chosen ?? columns.find(({ id }) => id === setup.judge) ?? columns.find(({ name }) => isJudgeColumn(name));
    const likeliest = likeliestReferences(questions, columns, judge);
    const people = sources.filter(
      (source) => canTest(source, judge) && (setup.people?.includes(source.id) ?? likeliest.includes(source)),
    );
    const inPrompt = new Set(
      table.spans.flatMap(({ start }, at) => current.examples[at]?.map((offset) => start + offset) ?? []),
    );
    const blank = table.summaries.flatMap(({ task }, row) =>
      table.hidden?.[row] ? [] : { row, task, inPrompt: inPrompt.has(row) },
    );
    const { seed = FIRST_SEED } = setup;
    const spellings = [
      ...caseSpellings(judge ? [judge, ...people] : people),
      ...(chosen ? scoreSpellings(people) : []),
      ...(setup.spellings ?? []),
    ];
    return {
      table,
      setup,
      sources,
      judge,
      people,
      score: people.some(({ isScore }) => isScore) ? listed(people.map(({ name }) => name)) : undefined,
      complete: people.length > 0 && people.every(({ complete }) => complete),
      spellings,
      seed,
      sorted: sortItems(fillItems(blank, judge, people, spellings), seed),
    };
  }, [table, setup, labels, draws, graders, chosen, current]);
}
