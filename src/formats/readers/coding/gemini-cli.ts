// Gemini CLI's saved sessions: one JSON object, or a header followed by a line for each change.
import type { ReadTrace } from "../../../model/assemble.ts";
import { isObject } from "../../../model/json.ts";
import { InputError } from "../../../model/limits.ts";
import type { Trace } from "../../../model/trace.ts";
import { addContent } from "../content.ts";
import { totalUsage, toolName, type Fields } from "../fields.ts";
import { eachObject, orSkip, splitAt, withFacts } from "../records.ts";
import type { Reader } from "../reader.ts";
import { Transcript } from "../transcript.ts";
import { firstOf, asText, fieldsOf, filledText, numberOf, objectsOf, secondsOf, oneOrMany } from "../values.ts";

const isSession = (record: unknown): record is Fields =>
  isObject(record) && record.sessionId !== undefined && record.projectHash !== undefined;

export const geminiCli: Reader = {
  name: "Gemini CLI",
  isPiece: (record) => isSession(record) && record.messages === undefined,
  detects: (record) => isSession(firstOf(record)),
  holdsMany: true,
  read: (record, context) =>
    splitAt(oneOrMany(record), opensSession).flatMap((lines, index) =>
      orSkip(`Session ${index + 1}`, context, () => readSession(lines)),
    ),
};

const opensSession = (line: Fields, current: Fields[]) => isSession(line) && line.sessionId !== current[0]?.sessionId;

function readSession(lines: Fields[]): ReadTrace {
  const messages = messagesOf(lines);
  if (messages.length === 0) throw new InputError("The Gemini CLI session holds no messages.");
  const transcript = new Transcript();
  eachObject(messages, "Message", (message) => addMessage(transcript, message));
  return withFacts(transcript.finish(undefined), {
    ended:
      messages.findLast(({ type }) => type === "error" || type === "gemini")?.type === "error"
        ? "harness-error"
        : "done",
    usage: totalUsage(messages.map(({ tokens }) => tokensOf(tokens))),
    model: filledText(messages.findLast(({ model }) => model)?.model),
    metadata: { session: asText(fieldsOf(lines[0]).sessionId) },
  });
}

/** A message is written again as it grows, and the last copy holds. Rewound ones stay, since their calls were made. */
function messagesOf(lines: unknown[]): Fields[] {
  const byId = new Map<unknown, Fields>();
  const add = (message: Fields) => byId.set(message.id ?? message, message);
  eachObject(lines, "Line", (line) => {
    if (line.type !== undefined) add(line);
    else eachObject(line.messages ?? fieldsOf(line.$set).messages ?? [], "Message", add);
  });
  return [...byId.values()];
}

function addMessage(transcript: Transcript, message: Fields): void {
  const { type } = message;
  // Newer versions repeat calls and results as parts.
  const content = Array.isArray(message.content)
    ? message.content.filter(
        (part) => !fieldsOf(part).functionResponse && !(message.toolCalls && fieldsOf(part).functionCall),
      )
    : message.content;
  const start = secondsOf(message.timestamp);
  transcript.place({ start });
  if (type === "user") return addContent(transcript, "user", content);
  if (type !== "gemini") return transcript.keep(filledText(type) ?? "message", content ?? message);
  transcript.reply(() => {
    for (const { subject, description } of objectsOf(message.thoughts)) {
      transcript.think([subject, description].filter(filledText).join("\n"));
    }
    addContent(transcript, "assistant", content);
    eachObject(message.toolCalls ?? [], "Call", (call) => {
      const end = secondsOf(call.timestamp);
      transcript.place({ start, end: end === undefined ? undefined : Math.max(end, start ?? end) });
      addCall(transcript, call);
    });
  });
}

function addCall(transcript: Transcript, source: Fields): void {
  const call = transcript.call(source.id, toolName(source), source.args);
  const stopped = source.status === "error" || source.status === "cancelled";
  if (source.result == null && !stopped) return;
  const parts = objectsOf(oneOrMany(source.result));
  const responses = parts
    .filter((part) => part.functionResponse)
    .map((part) => fieldsOf(fieldsOf(part.functionResponse).response));
  const text = filledText(source.result) ?? responses.map((one) => asText(one.output ?? one.error ?? one)).join("\n");
  // A shell command that ran counts as a success whatever it returned.
  const code = call.name === "run_shell_command" ? [...text.matchAll(/^Exit Code: (-?\d+)$/gm)].at(-1)?.[1] : undefined;
  transcript.settle(call, text, stopped || responses.some(({ error }) => error) || (code ?? "0") !== "0");
  addContent(
    transcript,
    "system",
    parts.filter((part) => !part.functionResponse),
  );
}

function tokensOf(tokens: unknown): Trace["usage"] {
  if (!isObject(tokens)) return undefined;
  const count = (field: string) => numberOf(tokens[field]) ?? 0;
  return { input: count("input") + count("tool"), output: count("output") + count("thoughts") };
}
