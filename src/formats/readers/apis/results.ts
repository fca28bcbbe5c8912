import { isObject } from "../../../model/json.ts";
import type { ToolCall } from "../../../model/trace.ts";
import type { Fields } from "../fields.ts";
import { holdsError } from "../tool-values.ts";
import type { ToolResult, Transcript } from "../transcript.ts";
import { partTypeOf } from "./part-types.ts";
import { keepPart, textOf } from "./parts.ts";

export function flagOf(result: Fields): boolean | undefined {
  const flag = result.is_error ?? result.isError ?? result.error;
  if (typeof flag === "boolean") return flag;
  if (typeof flag === "string" && /^(?:true|false)$/i.test(flag)) return flag.toLowerCase() === "true";
  if (flag || result.status === "error" || result.status === "failed") return true;
  return undefined;
}

const isParts = (content: unknown): content is unknown[] =>
  Array.isArray(content) && content.some((part) => partTypeOf(part).isContent);

/** A result is text, a list of parts, or data, which is kept as JSON. */
function resultText(content: unknown): string {
  if (typeof content === "string") return content;
  if (content == null) return "";
  return isParts(content)
    ? content
        .map(textOf)
        .filter((text) => text !== undefined)
        .join("\n")
    : JSON.stringify(content);
}

function keepMedia(transcript: Transcript, content: unknown): void {
  if (isParts(content)) for (const part of content) if (textOf(part) === undefined) keepPart(transcript, part);
}

export function addResult(transcript: Transcript, result: ToolResult, source: Fields, content = source.content): void {
  // Data shows its error here, which saves parsing its text again.
  if (result.failed === undefined && holdsError(content)) result = { id: result.id, name: result.name, failed: true };
  transcript.answer(result, resultText(content), source);
  keepMedia(transcript, content);
}

/** For a result that the source stores with its call. */
export function settleCall(transcript: Transcript, call: ToolCall, content: unknown, failed?: boolean): void {
  transcript.settle(call, resultText(content), failed);
  keepMedia(transcript, content);
}

/** A lone part as a list of one, so that it is not taken for data. */
export const asParts = (output: unknown) => (isObject(output) && isParts([output]) ? [output] : output);
