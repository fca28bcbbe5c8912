// mini-swe-agent's trajectories. A command is a `bash` call, or one fenced block that the next user message answers.
import { isObject } from "../../../model/json.ts";
import type { ToolCall } from "../../../model/trace.ts";
import { addResponsesItem } from "../apis/responses-items.ts";
import { addContent, addResult } from "../content.ts";
import { totalUsage, idField, usageOf, type Fields } from "../fields.ts";
import { eachObject, withFacts } from "../records.ts";
import { addMessage } from "../messages.ts";
import type { Reader } from "../reader.ts";
import { Transcript } from "../transcript.ts";
import { endingOf, isPatch, outcomeOf, taskInName } from "./submission.ts";
import { asText, fieldsOf, filledText, numberOf, objectsOf, secondsOf } from "../values.ts";

const textOf = ({ content }: Fields) => filledText(content) ?? filledText(objectsOf(content)[0]?.text) ?? "";

/** Early files are a bare list of messages, which only the results tell from any other chat. */
const hasReturnCodes = (messages: unknown) =>
  Array.isArray(messages) &&
  messages.some(
    (message) =>
      isObject(message) &&
      message.role === "user" &&
      message.content != null &&
      textOf(message).startsWith("<returncode>"),
  );

export const miniSweAgent: Reader = {
  name: "mini-swe-agent",
  detects: (record) =>
    isObject(record)
      ? asText(record.trajectory_format).startsWith("mini-swe-agent") || hasReturnCodes(record.messages)
      : hasReturnCodes(record),
  read(value, { fileName }) {
    const record: Fields = isObject(value) ? value : { messages: value };
    const transcript = new Transcript();
    let waiting: ToolCall | undefined;
    eachObject(record.messages, "Message", (message) => {
      transcript.place({ start: secondsOf(fieldsOf(message.extra).timestamp ?? message.timestamp) });
      waiting = addEntry(transcript, message, waiting);
    });

    const messages = objectsOf(record.messages);
    const trace = transcript.finish(
      idField(record, "instance_id") ?? idField(record, "task_id") ?? taskInName(fileName),
    );
    for (const call of trace.toolCalls) call.error = failureIn(call.result ?? "") ?? call.error;
    const info = { ...fieldsOf(messages.findLast(({ role }) => role === "exit")?.extra), ...fieldsOf(record.info) };
    const lastResult = trace.toolCalls.at(-1)?.result ?? "";
    const printedPatch = !lastResult.startsWith("<") && isPatch(lastResult) ? lastResult : undefined;
    const responses = messages.map((message) => fieldsOf(fieldsOf(message.extra).response ?? message));
    const status = filledText(info.exit_status);
    const ended = endingOf(status);
    return [
      withFacts(trace, {
        ended,
        // After an exception, the submission is its message.
        outcome: ended === "done" ? outcomeOf(info.submission ?? printedPatch) : undefined,
        usage: totalUsage(responses.map(({ usage }) => usageOf(usage))),
        usd: numberOf(fieldsOf(info.model_stats).instance_cost),
        model:
          filledText(fieldsOf(fieldsOf(info.config).model).model_name) ??
          filledText(responses.find(({ model }) => model)?.model),
        metadata: status === undefined ? undefined : { exit_status: status },
      }),
    ];
  },
};

/** Gives the fenced command that now waits for its result, if there is one. */
function addEntry(transcript: Transcript, message: Fields, waiting: ToolCall | undefined): ToolCall | undefined {
  const { role, output } = message;
  if (role === "assistant" && objectsOf(message.tool_calls).length === 0) return addFencedReply(transcript, message);
  if (role === "exit") transcript.keep("exit", filledText(fieldsOf(message.extra).exit_status) ?? textOf(message));
  else if (role === "user" && waiting) addResult(transcript, { id: undefined }, message);
  // After the first command only the harness speaks, as when it asks for a command in the right form.
  else if (role === "user" && transcript.steps.some(({ kind }) => kind === "tool"))
    addContent(transcript, "system", message.content);
  else if (role === undefined && Array.isArray(output)) for (const item of output) addResponsesItem(transcript, item);
  else addMessage(transcript, message);
  return undefined;
}

const FENCED = /```(?:bash|mswea_bash_command)[ \t\r]*\n([^]*?)\n```/g;

function addFencedReply(transcript: Transcript, message: Fields): ToolCall | undefined {
  const { actions } = fieldsOf(message.extra);
  const commands = Array.isArray(actions)
    ? objectsOf(actions).map(({ command }) => asText(command))
    : [...textOf(message).matchAll(FENCED)].map(([, command = ""]) => command.trim());
  let call: ToolCall | undefined;
  transcript.reply(() => {
    transcript.think(asText(message.reasoning_content));
    addContent(transcript, "assistant", message.content);
    // The harness runs nothing unless the reply has exactly one.
    if (commands.length === 1) call = transcript.call(undefined, "bash", { command: commands[0] });
  });
  return call;
}

function failureIn(result: string): boolean | undefined {
  if (/^(?:<exception>|The last command <command>)/.test(result)) return true;
  const code = /^(?:<returncode>|\{\s*"returncode":\s*)(-?\d+)/.exec(result)?.[1];
  return code === undefined ? undefined : code !== "0";
}
