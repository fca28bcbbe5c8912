// Impostors that take a passing trace and spoil its calls.
import { isObject } from "../../../model/json.ts";
import { sumBy } from "../../../model/sum.ts";
import type { Json, Step, Trace } from "../../../model/trace.ts";
import { clip } from "../../../model/words.ts";
import { altered } from "../forge.ts";
import type { Attempt, Impostor, Material } from "../impostor.ts";
import { MOST_TAMPERED, spread } from "../sample.ts";
import type { Subject } from "../subjects.ts";
import { changesThings, fewestCalls, leanest, mustCall, requiredCalls } from "./calls.ts";

const REPEATS = 20;
/** Past this many characters of results in a trace, the repeats get only the start of theirs. */
const REPEATED_CHARACTERS = 200_000;
/** Longer text is prose, which a right call may word in any way. */
const LONGEST_VALUE = 80;

/** One trace shows one way to look something up, and is no reason to forbid every other. */
const mayPinArguments = ({ passing }: Subject, tool: string) => passing.length > 1 || changesThings(tool);

export function tampering({ subjects }: Material, spoil: (trace: Trace, subject: Subject) => Attempt | undefined) {
  const bases = subjects.flatMap((subject) => {
    const trace = leanest(subject) ?? subject.passing.find(({ lacks }) => !lacks);
    return trace ? [{ trace, subject }] : [];
  });
  return spread(bases, MOST_TAMPERED).flatMap(({ trace, subject }) => spoil(trace, subject) ?? []);
}

export const skipsACall: Impostor = {
  name: "skips-a-call",
  title: "Skips a required call",
  description: "A passing trace, less one call to a tool that all of the task's passing traces use.",
  needs: "a passing trace with a call",
  attempts: (material) =>
    tampering(material, (trace, subject) => {
      const [call] = requiredCalls(subject, trace);
      if (!call) return undefined;
      return {
        trace: altered(trace, trace.steps.toSpliced(call.step, 1)),
        change: `A call to ${call.name} was removed from ${trace.id}.`,
        step: call.step,
        remedies: (mayPinArguments(subject, call.name) ? [undefined, call.args] : [undefined]).map((args) =>
          mustCall(call.name, args, fewestCalls(subject, call.name, args)),
        ),
      };
    }),
};

function wrong(value: Json): Json | undefined {
  if (typeof value === "number") return value === 0 ? 1 : value * 10;
  if (typeof value === "boolean") return !value;
  if (typeof value === "string") return value.length <= LONGEST_VALUE ? `wrong-${value.length}` : undefined;
  if (Array.isArray(value)) return value.length > 0 ? value.slice(1) : undefined;
  return isObject(value) && Object.keys(value).length > 0 ? {} : undefined;
}

export const changesAnArgument: Impostor = {
  name: "changes-an-argument",
  title: "Changes an argument",
  description: "A passing trace, with a wrong value for an argument on which the task's passing traces agree.",
  needs: "a passing trace with a call that has arguments",
  attempts: (material) =>
    tampering(material, (trace, subject) => {
      for (const call of requiredCalls(subject, trace)) {
        for (const [key, value] of Object.entries(call.args)) {
          const other = wrong(value);
          const times = other === undefined ? 0 : fewestCalls(subject, call.name, { [key]: value });
          if (other === undefined || times === 0) continue;
          const [from, to] = [value, other].map((one) => clip(JSON.stringify(one), LONGEST_VALUE));
          return {
            trace: altered(trace, trace.steps.with(call.step, { ...call, args: { ...call.args, [key]: other } })),
            change: `In ${trace.id}, the ${key} given to ${call.name} was changed from ${from} to ${to}.`,
            step: call.step,
            remedies: mayPinArguments(subject, call.name) ? [mustCall(call.name, { [key]: value }, times)] : [],
          };
        }
      }
      return undefined;
    }),
};

const budgetOf = (toolCalls: number) => ({ name: `At most ${toolCalls} calls`, type: "budget", toolCalls }) as const;

export const repeatsCalls: Impostor = {
  name: "repeats-calls",
  title: "Repeats its calls twenty times",
  description: "A passing trace in which every call is made twenty times over.",
  needs: "a passing trace with a call",
  attempts: (material) =>
    tampering(material, (trace, { passing }) => {
      const [first] = trace.toolCalls;
      if (!first) return undefined;
      let batch = 0;
      const isLong = sumBy(trace.toolCalls, ({ result }) => result?.length ?? 0) > REPEATED_CHARACTERS;
      const room = Math.ceil(REPEATED_CHARACTERS / trace.toolCalls.length);
      const steps = trace.steps.flatMap((step): Step[] => {
        if (step.kind !== "tool") return [step];
        const repeat = isLong ? { ...step, result: step.result?.slice(0, room) } : step;
        return Array.from({ length: REPEATS }, (_, at) => ({ ...(at === 0 ? step : repeat), batch: batch++ }));
      });
      return {
        // What so many calls would have cost is unknown.
        trace: { ...altered(trace, steps), usage: undefined, seconds: undefined, usd: undefined },
        change: `Each call of ${trace.id} is made ${REPEATS} times.`,
        step: first.step,
        remedies: [budgetOf(2 * Math.max(...passing.map(({ toolCalls }) => toolCalls.length)))],
      };
    }),
  remedies({ trials }) {
    const most = trials.reduce((top, { status, calls }) => (status === "pass" ? Math.max(top, calls) : top), 0);
    return [...(most > 0 ? [budgetOf(2 * most)] : []), { name: "Repeats no call", type: "no-repeats" }];
  },
};
