// The one loop that every agent goes through, be it a model, a script or code.
import { AGENT_LIMITS, type Agent } from "../model/agent.ts";
import { deriveFromSteps } from "../model/assemble.ts";
import type { Suite, SuiteTask } from "../model/suite.ts";
import { sumBy } from "../model/sum.ts";
import type { Step, ToolCall, Trace } from "../model/trace.ts";
import { count, plural } from "../model/words.ts";
import { ProviderError, type Ask, type ModelMessage, type ModelReply, type ModelToolCall } from "../providers/model.ts";
import { codeAsk } from "./code-agent.ts";
import { TrialEnd, type WorldHost } from "./host.ts";
import { scriptedAsk } from "./scripted.ts";
import { TrialWorld } from "./trial-world.ts";
import { userOf } from "./user.ts";

export interface TrialInput {
  suite: Suite;
  task: SuiteTask;
  trial: number;
  agent: Agent;
  /** Needed only for a model agent or a simulated user that is a model. */
  ask?: Ask;
  /** The caller must see that the suite's code is approved. */
  host: WorldHost;
  signal?: AbortSignal;
  /** Plays a simulated user that names no model. Without it, the agent's own model does. */
  userModel?: string;
}

const OUTPUT_TOKENS = 8000;

const noModel: Ask = () => Promise.reject(new ProviderError("not-connected", "This trial needs a model."));

/**
 * Rejects, leaving the trial to be run again, when it is cancelled or meets a `ProviderError` that stops the run.
 * Any other failure of a provider gives a trace that ended in `harness-error`.
 */
export async function runTrial(input: TrialInput): Promise<Trace> {
  const { suite, task, trial, agent, host, signal } = input;
  const world = new TrialWorld(suite, task, trial, host);
  const steps: Step[] = [];
  const replies: ModelReply[] = [];
  let ended: Trace["ended"] = "done";
  try {
    await converse(input, world, steps, replies);
  } catch (thrown) {
    signal?.throwIfAborted();
    if (thrown instanceof ProviderError && !thrown.stopsRun) {
      ended = "harness-error";
      steps.push({ kind: "raw", label: "Why it ended", text: `${thrown.message} ${thrown.remedy}` });
    } else if (thrown instanceof TrialEnd) {
      ended = thrown.ended;
      steps.push({ kind: "raw", label: "Why it ended", text: thrown.message });
    } else throw thrown;
  }
  signal?.throwIfAborted();
  const warnings = [...new Set(replies.flatMap((reply) => reply.warnings ?? []))];
  return {
    id: `${task.id}#${trial}`,
    task: task.id,
    trial,
    ...deriveFromSteps(steps),
    ended,
    turns: replies.length,
    ...world.record(),
    scores: {},
    ...costOf(replies),
    model: modelOf(agent),
    variant: agent.name,
    ...(warnings.length > 0 && { metadata: { warnings } }),
  };
}

const modelOf = (agent: Agent) =>
  agent.type === "model" ? agent.model : agent.type === "scripted" ? `scripted/${agent.script}` : "code";

/** The agent's own cost, without the simulated user's or time spent queueing. A sum with a part missing is left out. */
function costOf(replies: ModelReply[]): Pick<Trace, "usage" | "usd" | "seconds"> {
  const usage = {
    input: sumBy(replies, (one) => one.usage?.input ?? 0),
    output: sumBy(replies, (one) => one.usage?.output ?? 0),
  };
  return {
    ...(replies.every((reply) => reply.usage) && { usage }),
    ...(replies.every(({ usd }) => usd !== undefined) && { usd: sumBy(replies, ({ usd }) => usd ?? 0) }),
    seconds: sumBy(replies, ({ seconds }) => seconds),
  };
}

async function converse(input: TrialInput, world: TrialWorld, steps: Step[], replies: ModelReply[]) {
  const { suite, task, trial, agent, host, signal, ask = noModel } = input;
  const { maxSteps = AGENT_LIMITS.maxSteps, maxTokens = AGENT_LIMITS.maxTokens } = agent;
  const own = agent.type === "model" ? agent : undefined;
  const instructions = own?.instructions || suite.world?.instructions || undefined;
  const askAgent =
    agent.type === "model"
      ? ask
      : agent.type === "scripted"
        ? scriptedAsk(agent.script, task, world.conditions.seed)
        : codeAsk(agent.source, host, world.conditions, steps);
  const repeat = { trial, salt: task.id };
  const worded = own?.prompt !== undefined && task.inputs ? { ...task, input: task.inputs[own.prompt] } : task;
  const speak = userOf(worded, (request) => ask(request, signal), repeat, input.userModel ?? own?.model);
  const tools = world.tools.length > 0 ? world.tools : undefined;
  const fixed = { ...repeat, model: modelOf(agent), instructions, tools, maxOutputTokens: OUTPUT_TOKENS };
  const messages: ModelMessage[] = [];

  async function nextReply(): Promise<ModelReply> {
    signal?.throwIfAborted();
    if (replies.length >= maxSteps) throw new TrialEnd("limit", `It reached its limit of ${plural(maxSteps, "step")}.`);
    const reply = await askAgent({ ...fixed, messages: [...messages] }, signal);
    replies.push(reply);
    messages.push(...reply.responseMessages);
    if (reply.reasoning) steps.push({ kind: "reasoning", text: reply.reasoning });
    if (reply.text) steps.push({ kind: "message", role: "assistant", text: reply.text });
    if (reply.finish === "length") throw new TrialEnd("limit", "A reply was cut off for its length.");
    return reply;
  }

  async function makeCalls(calls: ModelToolCall[]) {
    const content = [];
    for (const call of calls) {
      const { id, ...written } = call;
      const step: ToolCall = { kind: "tool", ...written, batch: replies.length - 1, step: 0 };
      steps.push(step);
      const { text, error } = await world.call(call);
      Object.assign(step, { result: text, error });
      const output = { type: error ? "error-text" : "text", value: text } as const;
      content.push({ type: "tool-result" as const, toolCallId: id, toolName: call.name, output });
    }
    messages.push({ role: "tool", content });
  }

  async function takeTurn(): Promise<string> {
    for (;;) {
      const { text, toolCalls } = await nextReply();
      if (toolCalls.length > 0) await makeCalls(toolCalls);
      if (sumBy(replies, ({ usage }) => (usage ? usage.input + usage.output : 0)) > maxTokens)
        throw new TrialEnd("limit", `It passed its limit of ${count(maxTokens)} tokens.`);
      if (toolCalls.length === 0) return text;
    }
  }

  if (instructions) steps.push({ kind: "message", role: "system", text: instructions });
  let said = await speak();
  if (said === undefined) throw new TrialEnd("harness-error", "The task has no input.");
  while (said !== undefined) {
    steps.push({ kind: "message", role: "user", text: said });
    messages.push({ role: "user", content: said });
    said = await speak(await takeTurn());
  }
}
