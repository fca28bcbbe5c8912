// Has the reading workers group the traces in view.
import { isApart } from "../graders/task.ts";
import { mapInTurns, pacer, sleep } from "../model/sleep.ts";
import type { SuiteTask } from "../model/suite.ts";
import { causeOfFailure, exampleOf, type Cause } from "../review/analysis/causes.ts";
import { samplesOf } from "../review/analysis/name-groups.ts";
import { readableTest } from "../review/check/subjects.ts";
import { groupBy } from "../model/group-by.ts";
import { CELL } from "../sandbox/protocol.ts";
import { withReader } from "../sandbox/readers.ts";
import { verdictsIn } from "../sandbox/replies.ts";
import { digestsIn, digestsOf } from "./analysis-digests.ts";
import { byRow, type Outcomes, type PlacedLabel } from "./analysis-outcomes.ts";
import { decides, type Rows, type Table } from "./table.ts";
import { workspace } from "./workspace.ts";

export interface TraceGroup {
  words: string[];
  /** The most typical first. */
  rows: number[];
  samples: string[];
  /** Only for groups of failures. */
  example?: ReturnType<typeof exampleOf>;
  /** The tasks that cover it. Only for groups of requests. */
  tasks?: string[];
}

async function groupRows(texts: Map<number, string>, probes?: string[]) {
  const [rows, values] = [[...texts.keys()], [...texts.values()]];
  // Copying the texts to the worker is a task apart from gathering them.
  await sleep();
  const groups = await withReader((reader) => reader.groupTexts(values, probes));
  return mapInTurns(groups, ({ members, ...group }) => ({
    ...group,
    rows: members.map((at) => rows[at] as number),
    samples: samplesOf(members.map((at) => values[at] as string)),
  }));
}

/** A task covers a group if a trace in the group is a trial of it, or if its input reads like the group's requests. */
export async function groupRequests(rows: Rows, allTasks: SuiteTask[]): Promise<TraceGroup[]> {
  const { suite, revealed } = workspace();
  const isReadable = readableTest(suite);
  const tasks = allTasks.filter(({ id }) => revealed || isReadable(id));
  const texts = new Map<number, string>();
  (await digestsOf(rows)).forEach(({ asked }, row) => rows.hidden?.[row] || texts.set(row, asked));
  const groups = await groupRows(
    texts,
    tasks.map(({ input = "" }) => input),
  );

  const byId = new Map(tasks.map((task) => [task.id, task]));
  function ownTask(row: number) {
    const summary = rows.summaries[row];
    return summary && byId.has(summary.task) && !isApart(summary, byId) ? summary.task : [];
  }
  return mapInTurns(groups, ({ probes, ...group }) => ({
    ...group,
    tasks: [...new Set([...group.rows.flatMap(ownTask), ...probes.flatMap((at) => tasks[at]?.id ?? [])])],
  }));
}

/** What the required graders said against each trace of a span. A recorded score says nothing of the cause. */
function reasonsIn({ columns }: Table, at: number) {
  const telling = columns.filter(({ grader }) => decides(grader) && grader?.type !== "recorded");
  const parts = telling.flatMap(({ name, grader, parts: { [at]: part } }) =>
    part ? [{ name, type: grader?.type, cells: part.cells, verdictsAt: verdictsIn(part) }] : [],
  );
  return (offset: number) =>
    parts.flatMap(({ name, type, cells, verdictsAt }) =>
      (cells[offset] === CELL.fail ? verdictsAt(offset) : [])
        .filter(({ status }) => status === "fail")
        .map(({ grader, reason }) => ({ name: grader?.name ?? name, type, reason })),
    );
}

type Failure = Cause & { row: number };

async function groupsOf(name: string, alike: Failure[]): Promise<TraceGroup[]> {
  const details = new Map(alike.map(({ row, detail }) => [row, detail]));
  const parts = alike[0]?.prose ? await groupRows(details) : [{ words: [], rows: [...details.keys()] }];
  return parts.map(({ words, rows }) => {
    const own = rows.map((row) => details.get(row) ?? "");
    return {
      words: [parts.length > 1 ? `${name}: ${words.join(", ") || "other reasons"}` : name],
      rows,
      samples: samplesOf(own.map((detail) => `${name}\n${detail}`.trim())),
      example: exampleOf(own),
    };
  });
}

export async function groupFailures(table: Table, outcomes: Outcomes, labels: PlacedLabel[]): Promise<TraceGroup[]> {
  const said = byRow(labels);
  const causes: Failure[] = [];
  const giveWay = pacer();
  for (const [at, span] of table.spans.entries()) {
    const reasonsAt = reasonsIn(table, at);
    (await digestsIn(span)).forEach((digest, offset) => {
      const row = span.start + offset;
      if (outcomes[row] !== false) return;
      const own = said.get(row) ?? [];
      const [tags, notes] = [own.flatMap((label) => label.tags ?? []), own.flatMap(({ note }) => note || [])];
      causes.push({ row, ...causeOfFailure(digest, { tags, notes, graders: reasonsAt(offset) }) });
    });
    // Digests that are already in would otherwise make all the spans one long task.
    await giveWay();
  }
  const groups: TraceGroup[] = [];
  for (const [name, alike] of groupBy(causes, (cause) => cause.name)) groups.push(...(await groupsOf(name, alike)));
  return groups.sort((a, b) => b.rows.length - a.rows.length);
}
