import { expect, test } from "vitest";
import { breakdown } from "./breakdowns.ts";
import { compareTags, fallWords } from "./compare-tags.ts";
import { compareRuns } from "./compare.ts";

const tagged = (tag, tasks, status) =>
  Array.from({ length: tasks }, (_, row) => ({ task: `${tag}-${row}`, row, status, tags: [tag], marks: [] }));
const byTag = (a, b, tasks = []) => compareTags(compareRuns(a, b).tasks, [...a, ...b], { tasks });

test("a fall in one tag is found where the whole is level", () => {
  const a = [...tagged("order", 10, "fail"), ...tagged("refund", 10, "pass")];
  const b = [...tagged("order", 10, "pass"), ...tagged("refund", 10, "fail")];
  const tags = byTag(a, b, [{ id: "order-0", tags: ["vip"] }]);
  expect(compareRuns(a, b).verdict).toBe("unclear");
  expect(tags.map(({ tag, fell }) => `${tag} ${fell}`)).toEqual(["refund true", "vip false", "order false"]);
  expect(fallWords(tags[0], 3)).toMatch(/−100 points on 10 tasks, probably −100 to −\d+ points.*the 3 tags looked at/);
});

test("a fall that stands alone does not stand among many tags", () => {
  const level = Array.from({ length: 40 }, (_, at) => tagged(`other${at}`, 1, "pass")).flat();
  const a = tagged("refund", 30, "pass");
  const b = a.map((trial) => (trial.row < 6 ? { ...trial, status: "fail" } : trial));
  expect(byTag(a, b)[0].fell).toBe(true);
  expect(byTag([...a, ...level], [...b, ...level])[0].fell).toBe(false);
});

test("a trace's own tags break a run down, and count once beside the suite's", () => {
  const slices = breakdown(tagged("refund", 2, "pass"), { tasks: [{ id: "refund-0", tags: ["refund"] }] }, "tag");
  expect(slices).toMatchObject([{ name: "refund", rows: { pass: [0, 1] } }]);
});
