// The tables, with a column for each case.
import { MOST_JUDGE_CALLS } from "./judge-calls.js";
import { printTable, whole } from "./table.js";

const [USUAL, LARGE] = [10_000, 100_000];
const MOST_GROWTH = 1.3;
const NOT_RUN = "–";

// Each kind of row has the words for its budget, and `show`, which gives a figure's text and whether it is over.
const inUnit = (unit, most) => ({
  budget: most && `${most} ${unit}`,
  show: (value) => [`${whole(value)} ${unit}`, value > most],
});
const count = { show: (value) => [whole(value)] };
const time = { ...inUnit("ms"), grows: true };
const inFloors = (most) => ({
  budget: most && `${most} F`,
  grows: true,
  show(ms, { size, figures: { floor } }) {
    if (size !== USUAL) return time.show(ms);
    return [`${whole(ms)} ms, ${(ms / floor).toFixed(2)} F`, ms > most * floor];
  },
});
const memory = (usual, large) => ({
  budget: `${whole(usual)} MB; ${whole(large)} MB`,
  show: (megabytes, { size }) => [`${whole(megabytes)} MB`, megabytes > { [USUAL]: usual, [LARGE]: large }[size]],
});
// The browser reports no task of under 50 ms.
const task = { budget: "100 ms", show: (ms) => [ms === 0 ? "under 50 ms" : `${whole(ms)} ms`, ms > 100] };
const overLeast = (most) => ({
  budget: `${most} ×`,
  show: (ratio, { size }) => [`${ratio.toFixed(2)} ×`, size >= MOST_JUDGE_CALLS && ratio > most],
});
const multiple = { show: (ratio) => [`${ratio.toFixed(1)} ×`] };
const ratioOf = (theirs, ours) => (figures) => figures[theirs] / figures[ours] || undefined;

/** A row is its label, its figure, its kind and the step that measures it. */
const TABLES = {
  Input: [
    ["Traces", "traces", count, "input"],
    ["That pass", "passed", count, "input"],
    ["Size", "megabytes", inUnit("MB"), "input"],
    ["F", "floor", time, "input"],
    ["`bench/floor.js`", "ownFloor", time],
  ],
  Page: [
    ["JavaScript for the first screen, gzip", "scripts", inUnit("kB", 200), "open"],
    ["Paste one trace, to its verdicts", "paste", inUnit("ms", 100), "open"],
    ["Open: first verdicts on screen", "firstVerdicts", inFloors(0.3), "open"],
    ["Open: all verdicts", "allVerdicts", inFloors(1.5), "open"],
    ["Open: all saved", "saved", inFloors(2), "open"],
    ["Edit one grader, to all new verdicts", "edit", inFloors(0.1), "edit"],
    ["Reopen, to verdicts on screen", "reopen", inFloors(0.3), "reopen"],
    ["Filter by verdict", "verdictFilter", inFloors(0.15), "filter"],
    ["Filter by text, first search", "textFilter", inFloors(0.15), "filter"],
    ["Filter by text, a later search", "laterTextFilter", inFloors(0.15), "filter"],
    ["Filter by text, a common phrase", "phraseFilter", inFloors(0.15), "filter"],
    ["Filter by text, from a link", "coldSearch", inFloors(0.15), "coldSearch"],
    ["Results, first visit", "results", inFloors(0.15), "results"],
    ["Compare two runs, first visit", "compare", inFloors(0.15), "compare"],
    ["Open a trace", "trace", time, "trace"],
    ["Tasks: the list", "taskList", time, "tasks"],
    ["Tasks: a search", "taskSearch", time, "tasks"],
    ["Check this suite", "check", time, "check"],
    ["Review, first visit", "reviewScreen", time, "review"],
    ["Review: first item", "firstItem", time, "review"],
    ["Review: next item", "nextItem", time, "review"],
    ["Error analysis: groups", "analysis", time, "analysis"],
    ["HTML report", "report", time, "report"],
    ["Export with traces", "share", time, "share"],
    ["Python: open, to all verdicts", "pythonOpen", time, "python"],
    ["Python: edit one grader", "pythonEdit", time, "python"],
    ["Scripted run", "run", time, "run"],
    ["Judge's calls, over the least time", "judge", overLeast(1.15), "judge"],
    ["Longest task on the page's thread", "longestTask", task],
    ["The step that had it", "longestStep", {}],
    ["Longest task while a grader's editor opens", "editorTask", task, "edit"],
    ["Memory over an idle page, once saved", "held", memory(500, 1500), "open"],
    ["Memory over an idle page, at its peak", "peak", memory(500, 1500), "open"],
    ["Memory over an idle page, reopened and searched", "reopenedMemory", memory(500, 1500), "coldSearch"],
  ],
  "Command line": [
    ["`read`", "cliRead", time, "tracegrade read"],
    ["`grade`", "cliGrade", inFloors(1.2), "tracegrade grade"],
    ["`grade`: peak memory", "cliMemory", memory(400, 600), "tracegrade grade"],
    ["`grade`: judge's calls, over the least time", "cliJudge", overLeast(1.15), "tracegrade judge"],
    ["`check`", "cliCheck", time, "tracegrade check"],
    ["`run`, scripted", "cliRun", time, "tracegrade run"],
    ["`verify`", "cliVerify", time, "tracegrade verify"],
  ],
  promptfoo: [
    ["In memory", "promptfooMemory", inFloors(), "promptfoo, memory"],
    ["Stored", "promptfooStored", inFloors(), "promptfoo, stored"],
    ["In memory, over `grade`", ratioOf("promptfooMemory", "cliGrade"), multiple],
    ["Stored, over the page's “all saved”", ratioOf("promptfooStored", "saved"), multiple],
  ],
};

const marked = ([text, isOver]) => (isOver ? `${text} (over)` : text);

function cell([, figure, kind, step], column) {
  const value = typeof figure === "function" ? figure(column.figures) : column.figures[figure];
  if (value === undefined) return column.faults.has(step) ? "failed" : NOT_RUN;
  return typeof value === "string" ? value : marked(kind.show(value, column));
}

function growth([, figure, kind], usual, large) {
  const ratio = kind.grows ? large.figures[figure] / LARGE / (usual.figures[figure] / USUAL) : NaN;
  return Number.isNaN(ratio) ? NOT_RUN : marked([ratio.toFixed(2), ratio > MOST_GROWTH]);
}

/** Rows and columns with nothing to say are left out. */
function printRows(title, rows, columns) {
  const [usual, large] = [USUAL, LARGE].map((size) => columns.find((column) => column.title === whole(size)));
  const filled = columns.map((column) => [column.title, rows.map((row) => cell(row, column))]);
  if (usual && large) {
    filled.push([`Per trace, ${large.title} over ${usual.title}`, rows.map((row) => growth(row, usual, large))]);
  }
  const shown = filled.filter(([, cells]) => cells.some((text) => text !== NOT_RUN));
  if (shown.length === 0) return;
  const budgets = rows.map(([, , kind]) => kind.budget ?? "");
  const all = budgets.some(Boolean) ? [["Budget", budgets], ...shown] : shown;
  const body = rows
    .map(([label], at) => [label, ...all.map(([, cells]) => cells[at])])
    .filter((_, at) => shown.some(([, cells]) => cells[at] !== NOT_RUN));
  printTable([title, ...all.map(([name]) => name)], body);
}

export function printReport(columns) {
  for (const [title, rows] of Object.entries(TABLES)) printRows(title, rows, columns);
  const faults = columns.flatMap(({ title, faults }) =>
    [...faults].map(([step, why]) => `- ${title}, ${step}: ${why}`),
  );
  if (faults.length > 0) console.log(`Failed:\n\n${faults.join("\n")}\n`);
}
