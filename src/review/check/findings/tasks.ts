import { fold } from "../../../graders/match/text.ts";
import { groupBy } from "../../../model/group-by.ts";
import { canonicalJson } from "../../../model/json.ts";
import { listed, plural } from "../../../model/words.ts";
import { type Evidence, type Finder } from "../finding.ts";

export const neverPasses: Finder = ({ trials }) => ({
  id: "never-passes",
  title: "Tasks that never pass",
  advice: "A task that no trial passes is often broken, not hard. Read its traces before you blame the agent.",
  cases: [...groupBy(trials, ({ task }) => task)].flatMap(([task, own]) => {
    const failed = own.filter(({ status }) => status === "fail");
    // One failed trial says nothing of the task.
    if (failed.length < 2 || own.some(({ status }) => status === "pass")) return [];
    return [{ text: `Task ${task} failed ${plural(failed.length, "trial")}`, rows: own.map(({ row }) => row) }];
  }),
});

export const duplicateTasks: Finder = ({ suite, subjects }) => {
  const tasks = new Map([...subjects.map(({ task }) => task), ...suite.tasks].map((task) => [task.id, task]));
  const groups = groupBy(tasks.values(), ({ input = "" }) => fold(input));
  groups.delete("");
  return {
    id: "duplicate-tasks",
    title: "Duplicate tasks",
    advice: "A task that is there twice counts twice, and makes the interval look narrower than it is. Keep one.",
    cases: [...groups.values()]
      .filter((group) => group.length > 1)
      .map((group) => {
        const clash = new Set(group.map(({ expected }) => canonicalJson([expected]))).size > 1;
        const ids = listed(group.map(({ id }) => id));
        return { text: `Tasks ${ids} have the same input${clash ? ", but expect different things" : ""}` };
      }),
  };
};

const referenceCases = ({ references }: Evidence, failed: boolean) =>
  references
    .filter(({ outcome }) => (outcome === "fail") === failed)
    .map(({ task, outcome, reason }) => ({
      text: `Task ${task}: ${outcome === "unreadable" ? "it cannot be read as a trace. " : ""}${reason}`,
    }));

export const referenceFails: Finder = (evidence) => ({
  id: "reference-fails",
  title: "Reference solutions that fail their own task",
  advice: "Either the solution or a grader is wrong. Until one is mended, the task says nothing of an agent.",
  cases: referenceCases(evidence, true),
});

export const referenceUntold: Finder = (evidence) => ({
  id: "reference-untold",
  title: "Reference solutions that could not be graded",
  advice: "Give each as a whole trace, with the calls and the end state that its graders look at.",
  cases: referenceCases(evidence, false),
});
