// The result files of https://github.com/sierra-research/tau2-bench, or one simulation alone. The simulated user has
// calls and tokens of its own, which are not the agent's.
import type { ReadTrace } from "../../../model/assemble.ts";
import { isObject } from "../../../model/json.ts";
import { InputError } from "../../../model/limits.ts";
import type { Json, Trace } from "../../../model/trace.ts";
import { oneOf } from "../../value-words.ts";
import { addContent, addResult, flagOf } from "../content.ts";
import { totalUsage, idField, toolName, usageOf, wholeField, wrongField, type Fields } from "../fields.ts";
import type { Reader } from "../reader.ts";
import { Transcript } from "../transcript.ts";
import { addScores, eachObject, readEach, withFacts } from "../records.ts";
import { asText, fieldsOf, filledText, numberOf, objectsOf, secondsOf } from "../values.ts";
import { scoreReasons } from "./tau2-reasons.ts";

export const tau2Bench: Reader = {
  name: "tau2-bench",
  holdsMany: true,
  detects: (record) =>
    isObject(record) &&
    ((Array.isArray(record.simulations) && record.tasks !== undefined) ||
      (record.termination_reason !== undefined && record.reward_info !== undefined && record.task_id !== undefined)),
  read(value, context) {
    const record = fieldsOf(value);
    if (!Array.isArray(record.simulations)) return [readSimulation(record)];
    const tasks = new Map(objectsOf(record.tasks).map((task) => [asText(task.id), task]));
    const model = filledText(fieldsOf(fieldsOf(record.info).agent_info).llm);
    return readEach(record.simulations, "Simulation", context, (simulation) => {
      const trace = readSimulation(simulation, tasks);
      return withFacts(trace, { model, recordedTask: recordedTask(tasks.get(trace.task)) });
    });
  },
};

function readSimulation(simulation: Fields, tasks?: Map<string, Fields>): ReadTrace {
  if (simulation.messages == null && objectsOf(simulation.ticks).length > 0) {
    throw new InputError('It is a voice run, kept as "ticks", which Tracegrade does not read.');
  }
  const ended = endingOf(filledText(simulation.termination_reason) ?? "");
  const messages = simulation.messages ?? (ended === "harness-error" ? [] : undefined);
  const transcript = new Transcript();
  transcript.say("system", filledText(simulation.policy) ?? "");
  eachObject(messages, "Message", (message) => addMessage(transcript, message));

  const { reward, reward_breakdown: parts } = fieldsOf(simulation.reward_info);
  const replies = objectsOf(messages).filter(({ role }) => role === "assistant");
  const task = idField(simulation, "task_id");
  const reasons = scoreReasons(fieldsOf(simulation.reward_info), fieldsOf(tasks?.get(task ?? "")?.evaluation_criteria));
  const metadata: Trace["metadata"] = { termination_reason: asText(simulation.termination_reason) };
  if (reasons) metadata.score_reasons = reasons;
  return withFacts(transcript.finish(task), {
    trial: wholeField(simulation, "trial"),
    ended,
    scores: addScores(addScores({}, { reward }), parts),
    usage: totalUsage(replies.map(({ usage }) => usageOf(usage))),
    seconds: numberOf(simulation.duration),
    usd: numberOf(simulation.agent_cost),
    metadata,
  });
}

function addMessage(transcript: Transcript, message: Fields): void {
  const { role, content } = message;
  transcript.place({ start: secondsOf(message.timestamp) });
  if (role === "assistant") {
    transcript.reply(() => {
      addContent(transcript, role, content);
      eachObject(message.tool_calls ?? [], "Call", (call) => transcript.call(call.id, toolName(call), call.arguments));
    });
  } else if (role === "user" || role === "system") {
    addContent(transcript, role, content);
    for (const call of objectsOf(message.tool_calls)) {
      transcript.keep("call by the user", { name: call.name, arguments: call.arguments });
    }
  } else if (role !== "tool") throw wrongField("role", oneOf(["system", "user", "assistant", "tool"]), role);
  else if (message.tool_messages) eachObject(message.tool_messages, "Result", (one) => addMessage(transcript, one));
  else if (message.requestor === "user") transcript.keep("result for the user", content ?? null);
  else addResult(transcript, { id: message.id, failed: flagOf(message) }, message);
}

function endingOf(reason: string): Trace["ended"] {
  if (["max_steps", "too_many_errors", "timeout", "context_window_exceeded"].includes(reason)) return "limit";
  if (reason === "agent_error") return "crash";
  return reason.endsWith("_error") ? "harness-error" : "done";
}

function recordedTask(task: Fields | undefined): Trace["recordedTask"] {
  if (!task) return undefined;
  const { instructions } = fieldsOf(task.user_scenario);
  const input =
    filledText(instructions) ?? filledText(fieldsOf(instructions).reason_for_call) ?? filledText(task.ticket);
  const expected = task.evaluation_criteria as Json | undefined;
  const recorded: Trace["recordedTask"] = {};
  if (input !== undefined) recorded.input = input;
  if (expected != null) recorded.expected = expected;
  return recorded;
}
