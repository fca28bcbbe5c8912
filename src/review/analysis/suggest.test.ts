import { expect, test } from "vitest";
import { seededRandom } from "../../agents/random.ts";
import { call, says, traceOf, user } from "../../graders/test-traces.ts";
import { separationOf } from "./separation.ts";
import { splitCases, suggestGraders, verdictsOn } from "./suggest.ts";
import { taskFor } from "./to-task.ts";

const TOOLS = ["search", "refund", "transfer", "email"];

/** The trials of a task are copies of one another, which is what fools a split by trace. */
function world(seed: number, passes: (tools: string[], answer: string, luck: number) => boolean, tasks = 60) {
  const random = seededRandom(`world ${seed}`);
  const scripts = Array.from({ length: tasks }, (_, task) => {
    const tools = TOOLS.filter(() => random() < 0.5);
    const answer = ["Sorry", "Done", "Booked"].filter(() => random() < 0.5).join(" ");
    return { task: `${seed}-${task}`, tools, answer, passed: passes(tools, answer, random()) };
  });
  const cases = [...scripts, ...scripts].map((one, row) => ({
    ...one,
    row,
    calls: one.tools.length,
    turns: one.tools.length + 1,
  }));
  const traces = cases.map(({ tools, answer }) => traceOf([...tools.map((tool) => call(tool)), says(answer)]));
  const search = (suite = { graders: [] }) =>
    suggestGraders(cases, suite, async (graders, some) =>
      verdictsOn(
        graders,
        some.map((row) => traces[row]),
      ),
    );
  return { cases, search };
}

test("finds a planted cause, and reports it on held-back traces alone", async () => {
  const { cases, search } = world(1, (tools) => !tools.includes("transfer"));
  const [best] = (await search()).suggestions;
  expect(best).toMatchObject({
    grader: { type: "tool-forbidden", tool: "transfer" },
    lead: 1,
    beatsChance: true,
    wronged: [],
  });
  const { search: seen, heldBack } = splitCases(cases);
  expect(best.caught).toEqual(heldBack.filter(({ passed }) => !passed).map(({ row }) => row));
  expect(seen.filter(({ task }) => heldBack.some((other) => other.task === task))).toEqual([]);
  const again = await search({ graders: [{ ...best.grader, name: "mine" }] });
  expect(again.suggestions.map(({ grader }) => grader)).not.toContainEqual(best.grader);
});

test("finds a word that failing answers have", async () => {
  const [best] = (await world(2, (_, answer) => !answer.includes("Sorry")).search()).suggestions;
  expect(best).toMatchObject({ grader: { name: "answer lacks “sorry”" }, lead: 1 });
});

test("where outcomes are luck, at most one search in twenty claims to beat chance", async () => {
  let claims = 0;
  for (let seed = 0; seed < 100; seed++) {
    const { suggestions } = await world(seed, (_tools, _answer, luck) => luck < 0.5).search();
    if (suggestions.some(({ beatsChance }) => beatsChance)) claims++;
  }
  expect(claims).toBeLessThanOrEqual(5);
}, 30_000);

test("refuses where there is nothing to tell apart", async () => {
  await expect(world(3, () => true).search()).rejects.toThrow("120 passed and 0 failed");
});

test("many trials of two tasks prove nothing, and missing evidence catches nothing", () => {
  const cases = Array.from({ length: 200 }, (_, row) => ({ row, task: String(row % 2), passed: row % 2 === 0 }));
  expect(
    separationOf(
      cases,
      cases.map(({ row }) => row % 2),
    ),
  ).toMatchObject({ lead: 1, beatsChance: false });
  expect(
    separationOf(
      cases,
      cases.map(() => 2),
    ),
  ).toMatchObject({ lead: -1, caught: [] });
});

test("a trace's task never replaces another request of the same id, and is made once", () => {
  const trace = traceOf([user("Hi")], { recordedTask: { input: "Refund me", expected: 5 } });
  expect(taskFor(trace, [])).toEqual({ task: { id: "1", input: "Refund me", expected: 5 } });
  const other = { id: "1", input: "Book a flight" };
  const made = taskFor(trace, [other]);
  expect(made).toEqual({ task: { id: "1 2", input: "Refund me", expected: 5 } });
  expect(taskFor(trace, [other, made.task]).position).toBe(1);
});
