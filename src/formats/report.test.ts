import { expect, test } from "vitest";
import { ImportReport } from "./report.ts";

test("the report counts what was read, and says what is lacking", () => {
  const report = new ImportReport().add([
    { task: "a", calls: 2, tokens: 10 },
    { task: "a", calls: 0, tokens: 0 },
    { task: "b", calls: 1 },
  ]);
  expect(report.contents(["Codex"])).toBe("3 traces (Codex): 2 tasks, up to 2 trials each, 3 calls");
  expect(report.gaps()).toEqual([
    "No token counts were recorded for 1 trace. A grader that needs them gives “unscored”.",
    "No times or costs were recorded. A grader that needs them gives “unscored”.",
  ]);
});

test("a table of labels is called one", () => {
  expect(new ImportReport().add([{ task: "a", calls: 0, onlyFields: true }]).gaps()).toEqual([
    "These rows hold only labels, with no answers or calls to grade.",
  ]);
});

test("calls that the source does not record are not counted as 0", () => {
  const row = { task: "a", calls: 0, lacks: ["calls"] };
  expect(new ImportReport().add([row]).contents(["CSV"])).toBe("1 trace (CSV)");
  expect(new ImportReport().add([row, row]).contents(["CSV"])).toBe("2 traces (CSV): 1 task, 2 trials each");
});
