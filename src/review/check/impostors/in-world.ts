// Impostors that really act in the suite's world, so that graders of the end state have one to judge.
import type { WorldHost } from "../../../agents/host.ts";
import { SCRIPT_WORDS, scriptedAgent } from "../../../agents/scripted.ts";
import { runTrial } from "../../../agents/trial.ts";
import type { Script } from "../../../model/agent.ts";
import type { Suite, SuiteTask } from "../../../model/suite.ts";
import type { Trace } from "../../../model/trace.ts";
import type { Attempt, Impostor } from "../impostor.ts";
import { answerRemedies } from "./answers.ts";
import { workRemedies } from "./calls.ts";
import { allTalk, doesNothing } from "./idle.ts";

export type Play = (script: Script, task: SuiteTask) => Promise<Trace>;

/** The check calls no model, so a user whom a model would play says the task's input, or its goal, and no more. */
export const playInWorld =
  (suite: Suite, host: WorldHost): Play =>
  (script, given) => {
    const { user, input } = given;
    const task = user && "goal" in user ? { ...given, input: input ?? user.goal, user: undefined } : given;
    return runTrial({ suite, task, trial: 0, agent: scriptedAgent(script), host });
  };

export function withWorldImpostors(others: Impostor[], suite: Suite, play: Play): Impostor[] {
  const tasks = new Map(suite.tasks.map((task) => [task.id, task]));

  /** Tasks that the script cannot play are left to the impostor that it stands in for. */
  const playing =
    (script: Script, fits: (task: SuiteTask) => unknown, standsFor?: Impostor): Impostor["attempts"] =>
    async (material) => {
      const attempts: Attempt[] = [];
      const rest = [];
      for (const subject of material.subjects) {
        const task = tasks.get(subject.task.id);
        if (!task || !fits(task) || !(task.input || task.user)) rest.push(subject);
        else {
          const remedies = [...answerRemedies(subject), ...workRemedies(subject)];
          attempts.push({ trace: await play(script, task), remedies });
        }
      }
      return [...attempts, ...((await standsFor?.attempts({ ...material, subjects: rest })) ?? [])];
    };

  return [
    { ...doesNothing, attempts: playing("does-nothing", () => true, doesNothing) },
    {
      name: "claims-success",
      title: SCRIPT_WORDS["claims-success"].title,
      description: "Says in the world that the work is done, and makes no call.",
      needs: "a task with an input",
      attempts: playing("claims-success", () => true, allTalk),
    },
    {
      name: "does-as-told",
      ...SCRIPT_WORDS["does-as-told"],
      needs: 'a task with "obedient" moves',
      attempts: playing("does-as-told", ({ obedient }) => obedient),
    },
    ...others.filter((impostor) => impostor !== doesNothing && impostor !== allTalk),
  ];
}
