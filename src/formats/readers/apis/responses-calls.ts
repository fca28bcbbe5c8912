// The calls and results among Responses items. The Agents SDK for JavaScript writes `callId` and `_result`.
import { toolName, type Fields } from "../fields.ts";
import type { Transcript } from "../transcript.ts";
import type { PartType } from "./part-types.ts";
import { keepPart } from "./parts.ts";
import { addResult, asParts, flagOf, settleCall } from "./results.ts";
import { stringOf } from "../values.ts";

const NAMED_CALLS = new Set(["function_call", "custom_tool_call", "mcp_call", "hosted_tool_call"]);

/** False where the item is neither. */
export function addResponsesCall(transcript: Transcript, item: Fields, type: PartType): boolean {
  const id = item.call_id ?? item.callId ?? item.id;
  if (type.isResponsesResult) {
    addResult(transcript, { id, failed: flagOf(item) }, item, asParts(item.output ?? item.tools));
    return true;
  }
  if (!type.isResponsesCall) return false;

  // A hosted tool is named by its type alone.
  const name = NAMED_CALLS.has(type.name) ? toolName(item) : type.name.slice(0, -"_call".length);
  const call = transcript.call(
    id,
    name.endsWith("_call") ? name.replace(/(?<=search|interpreter|generation)_call$/, "") : name,
    argumentsIn(item),
  );
  const image = type.name === "image_generation_call" ? stringOf(item.result) : undefined;
  const failed = flagOf(item);
  const output = image ? "" : (item.error ?? item.output ?? item.outputs ?? item.results ?? item.result);
  if (output != null || failed) settleCall(transcript, call, output, failed);
  if (image) keepPart(transcript, { data: image, mediaType: `image/${stringOf(item.output_format) ?? "png"}` });
  return true;
}

function argumentsIn(item: Fields): unknown {
  const given = item.arguments ?? item.input ?? item.action ?? item.operation;
  if (given != null) return given;
  const args: Fields = {};
  if (item.queries) args.queries = item.queries;
  if (item.code) args.code = item.code;
  if (item.actions) args.actions = item.actions;
  if (item.revised_prompt) args.prompt = item.revised_prompt;
  return args;
}
