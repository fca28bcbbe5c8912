// Whose verdicts a column holds, where its name says. It is only a first choice, which the form shows.

const wordsOf = (name: string) =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .split(/[^a-z]+/);
const namedWith = (words: string[]) => (name: string) => wordsOf(name).some((word) => words.includes(word));

const namesJudge = namedWith(["judge", "evaluator", "autorater", "grader"]);
const namesPeople = namedWith(["human", "humans", "people", "person", "annotator", "expert", "manual", "gold"]);
const namesOtherThing = namedWith([
  "model",
  "name",
  "id",
  "prompt",
  "version",
  "reason",
  "reasoning",
  "rationale",
  "explanation",
  "comment",
  "note",
  "notes",
  "confidence",
  "message",
  "question",
]);

export const isJudgeColumn = (name: string) => namesJudge(name) && !namesPeople(name) && !namesOtherThing(name);

export const isPeopleColumn = (name: string) => namesPeople(name) && !namesOtherThing(name);
