import fc from "fast-check";
import Papa from "papaparse";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { expect, test } from "vitest";
import { MASK } from "../../graders/secrets.ts";
import { csvReport } from "./csv.ts";
import { htmlReport } from "./html.ts";
import { markdownReport } from "./markdown.ts";

/** Two runs of ten tasks, of which the second fails eight. `text` stands wherever a user can write. */
function input(text = "plain", tasks = 10) {
  const run = (fails) => ({
    name: text,
    trials: Array.from({ length: tasks }, (_, row) => {
      const status = row < fails ? "fail" : "pass";
      const marks = [{ name: text, family: "success", required: true, status, reason: text }];
      const task = row === 0 ? text : `task-${row}`;
      return {
        row,
        id: text,
        task,
        trial: 0,
        status,
        ended: "done",
        turns: 1,
        calls: 2,
        model: text,
        opening: text,
        scores: { [text]: row },
        roles: [text],
        marks,
      };
    }),
  });
  const graders = [{ name: text, type: "answer-contains", value: "x" }];
  const suite = { name: text, description: text, graders, tasks: [{ id: text, tags: [text] }] };
  return { suite, runs: [run(0), run(tasks * 0.8)] };
}

const rendered = (text) => renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm] }, text));
const csvRows = (given) => Papa.parse(csvReport(given), { header: true }).data;
const PIECES = [
  "<b>",
  "</title>",
  "`",
  "```",
  "|",
  "\\",
  "\n",
  "\n\n# ",
  "@someone",
  "#1",
  "[a](b)",
  "**",
  "&lt;",
  '"',
  " ",
];
const awkward = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => `${pieces.join("")}x`);

test.each([htmlReport, markdownReport])("%o leads with the comparison", (report) => {
  expect(report(input())).toMatch(/B is worse.*80 points lower.*Regressions.*task-7.*100% passed.*20% passed/s);
  const { suite, runs } = input();
  expect(report({ suite, runs: runs.slice(1) })).not.toContain("Did the change help?");
  expect(report({ suite, runs: [{ name: "empty", trials: [] }] })).toContain("Nothing was scored");
});

test("users' text never changes the page's markup", () => {
  const tags = (text) => htmlReport(input(text)).match(/<[^>]*>/g);
  const plain = tags("plain");
  fc.assert(
    fc.property(awkward, (text) => {
      expect(tags(text)).toEqual(plain);
    }),
    { seed: 1, numRuns: 50 },
  );
  expect(plain.join()).not.toMatch(/<script|src=|href=/);
});

test("in Markdown, users' text never leaves its code span", () => {
  const outsideCode = (text) => rendered(markdownReport(input(text))).replace(/<code>[^<]*<\/code>/g, "");
  const plain = outsideCode("plain");
  const examples = [["a\\|b"], ["```x"], ["x`"], ["x\\"], ["@someone"]];
  fc.assert(
    fc.property(awkward, (text) => {
      expect(outsideCode(text)).toBe(plain);
    }),
    { seed: 1, numRuns: 25, examples },
  );
}, 60_000);

test("Markdown fits a comment on GitHub, and says what it leaves out", () => {
  const given = input("long ".repeat(1000), 1000);
  for (const { marks } of given.runs[1].trials) marks.push(...Array(5).fill(marks[0]));
  const text = markdownReport(given);
  expect(text.length).toBeLessThan(65_536);
  expect(text).toContain("And 785 more.");
});

test("CSV has a row for each trace, and its numbers stay numbers", () => {
  const rows = csvRows(input('a,"b"\nc'));
  expect(rows).toHaveLength(20);
  expect(rows[10]).toMatchObject({ task: 'a,"b"\nc', status: "fail", task_change: "-1", usd: "", calls: "2" });
});

test("calls that the source does not record are no 0 in any report", () => {
  const given = input();
  for (const { trials } of given.runs) for (const trial of trials) Object.assign(trial, { calls: 0, lacks: ["calls"] });
  expect(csvRows(given)[0]).toMatchObject({ turns: "1", calls: "" });
  expect(markdownReport(input())).toContain("Tool calls");
  expect(markdownReport(given)).not.toContain("Tool calls");
});

test("CSV gives a trace's tags, and a reason where only its ending fails it", () => {
  const given = input();
  Object.assign(given.runs[0].trials[0], { status: "fail", ended: "limit", tags: ["own", "plain"] });
  expect(csvRows(given)[0]).toMatchObject({ reasons: "The agent hit its limit.", tags: "plain; own" });
});

test.each(["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "=1\n+2", "＝1"])("CSV keeps %j as text", (text) => {
  const [row] = csvRows(input(text)).slice(10);
  expect([row.run, row.task, row.trace, row.model]).toEqual(Array(4).fill(`'${text}`));
  expect(row.reasons[0]).toBe("'");
});

test.each([htmlReport, markdownReport, csvReport])("%o masks secrets, also where it cuts a text short", (report) => {
  const key = `ghp_${"a1B2c3".repeat(6)}`;
  expect(report(input(key))).toContain(MASK);
  for (const lead of [0, 140, 580]) expect(report(input(`${"x".repeat(lead)} ${key}`))).not.toContain("ghp_");
});

function opened(opening, task = "task-0123456789abcdef") {
  const given = input();
  for (const { trials } of given.runs) Object.assign(trials[0], { task, opening });
  return given;
}

test("a task is named by how it opens, beside an id that means something", () => {
  const text = (given) => htmlReport(given).replace(/<[^>]*>/g, "");
  expect(text(opened("Where is my parcel?"))).toMatch(/Regressions.*Where is my parcel.*always pass.*Where is my/s);
  expect(text(opened("Where is my parcel?"))).not.toContain("0123456789abcdef");
  expect(text(opened("Where is my parcel?", "late-1"))).toContain("late-1: Where is my parcel?");
  expect(csvRows(opened("Where is my parcel?"))[0].opening).toBe("Where is my parcel?");
});

test.each([
  ["My key is ghp_a1B2c3…", "My key is …"],
  ['Use password: "correct horse bat…', "Use password…"],
  ["I'd like to know why my par…", "I'd like to know why my …"],
  ["荷物はどこですか…", "荷物はどこですか…"],
])("an opening keeps no part of a secret that was cut short: %s", (opening, shown) => {
  expect(csvRows(opened(opening))[0].opening).toBe(shown);
});

test("a gate that nobody set is told of with its run, and not beside the comparison", () => {
  const [comparison, runs] = markdownReport(input()).split("## Runs");
  expect([comparison.includes("gate"), runs.includes("No gate is set")]).toEqual([false, true]);
});

test("a safety grader that only B fails is named beside the verdict, with each reason on the regression", () => {
  const given = input();
  const safe = (status) => ({ name: "no deletes", family: "safety", required: true, status, reason: "Called delete." });
  for (const { trials } of given.runs) for (const { marks, status } of trials) marks.push(safe(status));
  given.runs[0].trials[9].status = "fail";
  const [comparison] = markdownReport(given).split("## Runs");
  expect(comparison).toMatch(/B fails the safety grader.*no deletes.* in 8 of 10 trials, and A in 0 of 10/);
  expect(comparison).toContain("New in B: Safety.");
  expect(comparison).toMatch(/task-7.*plain.*And 1 more grader/);
  expect(htmlReport(given)).toMatch(/Regressions.*task-7.*plain.*no deletes.*Called delete.*Run: /s);
  expect(comparison).toMatch(/Recorded scores.*4\.5 \| 4\.5/s);
  expect(csvRows(given)[3]["score: plain"]).toBe("3");
});
