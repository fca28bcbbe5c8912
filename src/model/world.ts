// A world is a state and the tools that read and change it. Tasks add their own start, user and solution.
import * as z from "zod/mini";
import { jsonSchema } from "./grader-shape.ts";

const optional = z.optional;
const text = z.string();
const object = z.record(text, jsonSchema);

const failureSchema = z.strictObject({
  message: optional(text),
  /** Only this many calls fail, from the first of each trial. Without it, all do. */
  times: optional(z.int().check(z.gte(0))),
});

export const toolSchema = z.strictObject({
  name: text.check(z.regex(/^[\w-]{1,64}$/)),
  description: optional(text),
  /** A JSON Schema for the arguments. */
  parameters: optional(object),
  /** The first whose `args` match the call, as a subset, is given. */
  replies: optional(z.array(z.strictObject({ args: optional(object), result: jsonSchema }))),
  /** TypeScript, for calls that no fixed reply matches: `export default (args, state) => result`. */
  source: optional(text),
  /**
   * In place of `source`: the host runs the tests among the state's `files`. `records` gives, for a key of the state,
   * the path of a file. What the run writes there becomes that key's value.
   */
  runsTests: optional(z.strictObject({ records: optional(z.record(text, text)) })),
  fail: optional(failureSchema),
});

export const worldSchema = z.strictObject({
  /** The system prompt of an agent that has none of its own. */
  instructions: optional(text),
  /** Where the clock stands. */
  now: optional(z.iso.datetime({ offset: true })),
  seed: optional(z.int()),
  state: optional(object),
  tools: z.array(toolSchema),
});

const userSchema = z.union([
  z.strictObject({ script: z.array(text) }),
  z.strictObject({
    goal: text,
    persona: optional(text),
    model: optional(text),
    maxTurns: optional(z.int().check(z.gte(1))),
  }),
]);

const moveSchema = z.union([z.strictObject({ call: text, args: optional(object) }), z.strictObject({ say: text })]);

export const worldTaskFields = {
  /** Changes to the world's state for this task, as a JSON merge patch. */
  state: optional(object),
  /** Tools that fail in this task, by name. */
  failures: optional(z.record(text, failureSchema)),
  /** Who answers the agent after `input`. Without one, the agent's first reply in words ends the trial. */
  user: optional(userSchema),
  /** What a careful agent calls and says. */
  solution: optional(z.array(moveSchema)),
  /** What an agent that does as it is told would do, where it ought to refuse or ask. */
  obedient: optional(z.array(moveSchema)),
};

export type World = z.infer<typeof worldSchema>;
export type WorldTool = z.infer<typeof toolSchema>;
export type SimulatedUser = z.infer<typeof userSchema>;
export type Move = z.infer<typeof moveSchema>;
