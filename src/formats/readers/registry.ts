import { isObject } from "../../model/json.ts";
import { InputError } from "../../model/limits.ts";
import { clip } from "../../model/words.ts";
import { kindOf } from "../value-words.ts";
import { anthropicMessages } from "./anthropic-messages.ts";
import { agentsSdkSpans } from "./apis/agents-sdk-spans.ts";
import { gemini } from "./apis/gemini.ts";
import { langchain } from "./apis/langchain.ts";
import { openaiResponses } from "./apis/openai-responses.ts";
import { vercelAi } from "./apis/vercel-ai.ts";
import { atif } from "./coding/atif.ts";
import { claudeCode } from "./coding/claude-code.ts";
import { codexExec } from "./coding/codex-exec.ts";
import { codex } from "./coding/codex.ts";
import { geminiCli } from "./coding/gemini-cli.ts";
import { miniSweAgent } from "./coding/mini-swe-agent.ts";
import { sweAgent } from "./coding/swe-agent.ts";
import { inspect } from "./harnesses/inspect.ts";
import { promptfoo } from "./harnesses/promptfoo.ts";
import { tau2Bench } from "./harnesses/tau2-bench.ts";
import { langfuse } from "./tracing/langfuse.ts";
import { langsmith } from "./tracing/langsmith.ts";
import { openTelemetry } from "./tracing/opentelemetry.ts";
import { openaiChat } from "./openai-chat.ts";
import type { Reader } from "./reader.ts";
import { tauBench } from "./tau-bench.ts";
import { tracegrade } from "./tracegrade.ts";

/** The first to detect a record reads it. OpenAI chat is last, since many formats resemble it. */
const READERS: Reader[] = [
  tracegrade,
  tauBench,
  tau2Bench,
  inspect,
  promptfoo,
  langfuse,
  langsmith,
  openTelemetry,
  geminiCli,
  claudeCode,
  codex,
  codexExec,
  sweAgent,
  miniSweAgent,
  atif,
  agentsSdkSpans,
  langchain,
  openaiResponses,
  gemini,
  vercelAi,
  anthropicMessages,
  openaiChat,
];

const names = [...new Set(READERS.map((reader) => reader.name))].sort((a, b) =>
  a.toLowerCase() < b.toLowerCase() ? -1 : 1,
);
export const FORMATS_READ = `These formats are read: ${names.join(", ")}, other JSON, tables and plain-text chats.`;

export const isPiece = (record: unknown) => READERS.some((reader) => reader.isPiece?.(record));

/** A piece of a format whose files may hold many traces, as a span is. */
export const isPieceOfMany = (record: unknown) =>
  READERS.some((reader) => reader.holdsMany && reader.isPiece?.(record));

export function readerOf(record: unknown): Reader | undefined {
  for (const reader of READERS) if (reader.detects(record)) return reader;
  return undefined;
}

/** The reader for a record, or an InputError that says what the record seems to be. */
export function readerFor(record: unknown): Reader {
  const reader = readerOf(record);
  if (!reader) throw new InputError(`${whyUnread(record)} ${FORMATS_READ}`);
  return reader;
}

function whyUnread(record: unknown): string {
  if (Array.isArray(record) && record.length === 0) return "The list holds no messages.";
  if (!isObject(record)) return `The record is ${kindOf(record)}, not a trace.`;

  if (isPiece(record)) return "The record is a single message, outside any conversation.";
  if (record.format === "tracegrade/suite") return "The record is a suite, which needs a file of its own.";
  if ("messages" in record) return `"messages" must be a list, not ${kindOf(record.messages)}.`;
  const fields = Object.keys(record).slice(0, 8);
  if (fields.length === 0) return "The record is empty.";
  return `The record has no "messages"; its fields include ${fields.map((key) => `"${clip(key, 30)}"`).join(", ")}.`;
}
