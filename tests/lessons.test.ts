import { describe, expect, test } from "vitest";
import { createGrader } from "../src/cli/grading.ts";
import { LESSONS } from "../src/lessons/catalog.ts";
import { outcomeOf, runsUnder, trialsUnder, type GradeTraces } from "../src/lessons/challenge.ts";
import { CHALLENGE, readGuide, withFigures } from "../src/lessons/guide.ts";
import type { Lesson } from "../src/lessons/lesson.ts";
import { wrongAnswers } from "../src/lessons/wrong-answers.ts";
import { carriedGiven } from "../src/model/given.ts";
import type { Suite } from "../src/model/suite.ts";
import { suiteSchema } from "../src/model/suite-shape.ts";

const grade: GradeTraces = async (suite, traces, given) => {
  const copies = structuredClone(traces);
  copies.forEach((trace, at) => carriedGiven.set(trace, given[at]));
  const grader = await createGrader(suite, { allowCode: true, joinDiffering: true });
  return (await grader.gradeAll(copies)).map(({ marks }) => marks);
};

async function answer(lesson: Lesson, suite: Suite) {
  suiteSchema.parse(suite);
  const live = {
    suite,
    start: await runsUnder(lesson, lesson.suite, grade),
    now: await runsUnder(lesson, suite, grade),
  };
  const cases = lesson.challenge.cases.map(({ trace }) => trace);
  return { live, ...outcomeOf(lesson, await trialsUnder(lesson, suite, cases, grade), live) };
}

describe.each(LESSONS)("lesson $number, $name", async ({ load }) => {
  const lesson = await load();
  const { challenge, blocks = {} } = lesson;

  test("accepts its solution", async () => {
    const { met, hints } = await answer(lesson, challenge.solution.edit(lesson.suite));
    expect({ met, hints }).toEqual({ met: true, hints: [] });
  });

  test("turns down the suite that it starts with", async () => {
    const { met, hints } = await answer(lesson, lesson.suite);
    expect(met).toBe(false);
    expect(hints).not.toEqual([]);
  });

  test.each(wrongAnswers(lesson))("turns down $name, with a hint", async ({ suite, hint }) => {
    const { met, hints } = await answer(lesson, suite);
    expect(met).toBe(false);
    expect(hints.join("\n")).toContain(hint);
  });

  test("places each block once, asks for a prediction, and ends on the challenge", () => {
    const { title, summary, steps } = readGuide(lesson.guide);
    const placed = steps.flatMap(({ parts }) => parts.flatMap((part) => ("block" in part ? part.block : [])));
    expect([title, summary]).not.toContain("");
    expect(placed.toSorted()).toEqual([...Object.keys(blocks), CHALLENGE].sort());
    expect(steps.at(-1).parts.at(-1)).toEqual({ block: CHALLENGE });
    const predictions = Object.values(blocks).filter((block) => block.type === "prediction");
    expect(predictions).not.toEqual([]);
    for (const { options, answer } of predictions) expect(options[answer]).toBeDefined();
  });

  test("works out every figure, even with no graders or tasks left", async () => {
    const texts = JSON.stringify([
      lesson.guide,
      blocks,
      { ...challenge, cases: challenge.cases.map(({ hint }) => hint) },
    ]);
    const figures = texts.match(/\{\{[\w-]+\}\}/g)?.join(" ") ?? "";
    for (const suite of [lesson.suite, { ...lesson.suite, graders: [], tasks: [] }])
      expect(withFigures(figures, lesson, (await answer(lesson, suite)).live)).not.toMatch(/\{\{|NaN|undefined/);
  });
});
