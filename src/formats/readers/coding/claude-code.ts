// Claude Code's session files, and what it prints with `--output-format stream-json` or `json`.
import type { ReadTrace } from "../../../model/assemble.ts";
import { isObject } from "../../../model/json.ts";
import { InputError } from "../../../model/limits.ts";
import type { Placing, Trace } from "../../../model/trace.ts";
import { addContent } from "../content.ts";
import { totalUsage, usageOf, wrongField, type Fields } from "../fields.ts";
import { orSkip, withFacts } from "../records.ts";
import type { Reader } from "../reader.ts";
import { Transcript } from "../transcript.ts";
import { sessionIdOf, sessionsOf, threadsOf, type Thread } from "./claude-code-threads.ts";
import { firstOf, asText, fieldsOf, filledText, numberOf, objectsOf, secondsOf } from "../values.ts";

const STREAM_TYPES = new Set<unknown>(["system", "user", "assistant", "result", "stream_event", "rate_limit_event"]);

const isLine = (line: unknown) =>
  isObject(line) &&
  typeof line.type === "string" &&
  (("sessionId" in line && !("role" in line || "traceId" in line)) ||
    "leafUuid" in line ||
    "parentUuid" in line ||
    line.type === "file-history-snapshot" ||
    ("session_id" in line &&
      STREAM_TYPES.has(line.type) &&
      ("subtype" in line || "message" in line || "uuid" in line)));

export const claudeCode: Reader = {
  name: "Claude Code",
  holdsMany: true,
  isPiece: isLine,
  detects: (record) => isLine(firstOf(record)),
  read: (record, context) =>
    sessionsOf(Array.isArray(record) ? record : [record]).flatMap((lines, index) =>
      orSkip(`Session ${index + 1}`, context, () => readSession(lines)),
    ),
};

function readSession(lines: Fields[]): ReadTrace {
  const threads = threadsOf(lines);
  const results = lines.filter(({ type }) => type === "result");
  const result = results.at(-1);
  const transcript = new Transcript();
  for (const thread of threads) addThread(transcript, thread, thread === threads[0] ? 0 : 1);
  if (threads.length === 0 && !result) throw new InputError("It holds no messages.");
  if (threads.length === 0 && !result?.is_error)
    transcript.reply(() => transcript.say("assistant", asText(result?.result)));

  // Each block of a reply is a line that repeats the usage so far.
  const usages = new Map<unknown, unknown>();
  for (const { type, message } of lines)
    if (type === "assistant") usages.set(fieldsOf(message).id ?? message, fieldsOf(message).usage);
  const own: Fields[] = [];
  for (const turn of threads[0]?.turns ?? []) for (const line of turn) if (line.type === "assistant") own.push(line);
  const session = filledText(sessionIdOf(lines.findLast(sessionIdOf) ?? {}));
  const duration = results.length === 1 ? numberOf(result?.duration_ms) : undefined;
  return withFacts(transcript.finish(undefined, session), {
    ended: endingOf(result, own.at(-1)),
    usage: reportedUsage(results) ?? totalUsage([...usages.values()]),
    usd: numberOf(result?.total_cost_usd),
    seconds: duration === undefined ? undefined : duration / 1000,
    model: own
      .map(({ message }) => filledText(fieldsOf(message).model))
      .findLast((name) => name && name !== "<synthetic>"),
    lacks: threads.length === 0 ? ["calls"] : undefined,
    metadata: session === undefined ? undefined : { session },
  });
}

function addThread(transcript: Transcript, thread: Thread, depth: number): void {
  const who: Placing = { agent: thread.agent, depth };
  for (const turn of thread.turns) {
    const addLines = () => turn.forEach((line) => addLine(transcript, line, who));
    if (turn[0]?.type === "assistant" && !turn[0].isApiErrorMessage) transcript.reply(addLines);
    else addLines();
    for (const child of thread.children.get(turn) ?? []) addThread(transcript, child, depth + 1);
  }
}

function addLine(transcript: Transcript, line: Fields, who: Placing): void {
  if (!isObject(line.message)) throw wrongField("message", "an object", line.message);
  const { content } = line.message;
  transcript.place({ agent: who.agent, depth: who.depth, start: secondsOf(line.timestamp) });
  if (line.isApiErrorMessage) return transcript.keep("provider error", content);
  if (line.type === "assistant") return addContent(transcript, "assistant", content);
  addContent(transcript, line.isMeta || line.isCompactSummary ? "system" : "user", content);
}

/** A stream's replies carry counts from before they were finished, so its closing line is the better source. */
function reportedUsage(results: Fields[]): Trace["usage"] {
  const byModel = objectsOf(Object.values(fieldsOf(results.at(-1)?.modelUsage))).map((usage) =>
    usageOf({
      input_tokens: usage.inputTokens,
      output_tokens: usage.outputTokens,
      cache_read_input_tokens: usage.cacheReadInputTokens,
      cache_creation_input_tokens: usage.cacheCreationInputTokens,
    }),
  );
  return totalUsage(byModel) ?? totalUsage(results.map(({ usage }) => usageOf(usage)));
}

function endingOf(result: Fields | undefined, lastReply: Fields | undefined): Trace["ended"] {
  if (asText(result?.subtype).startsWith("error_max")) return "limit";
  if (result?.subtype === "error_during_execution") return "crash";
  if (result?.is_error || lastReply?.isApiErrorMessage) return "harness-error";
  return fieldsOf(lastReply?.message).stop_reason === "max_tokens" ? "limit" : "done";
}
