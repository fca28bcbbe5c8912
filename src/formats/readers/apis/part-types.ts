// What the `type` of a part or a Responses item says of it.
import { isObject } from "../../../model/json.ts";
import { byName } from "../by-name.ts";

/** Whose spelling of a call or a result the type is. */
function toolFormOf(name: string) {
  if (name.startsWith("tool-") || name === "dynamic-tool") return "vercel";
  if (name.endsWith("tool_use")) return "tool_use";
  if (name.endsWith("tool_result")) return "tool_result";
  if (/^(?:server_|invalid_)?tool_call$/.test(name)) return "tool_call";
  return name.endsWith("tool_call_response") ? "tool_call_response" : undefined;
}

const CONTENT_PART = /^(?:(?:input_|output_)?(?:text|image)|image[_-](?:url|data)|document|media|computer_screenshot)$/;

export const isResponsesResult = (type: string) => /_call_(?:output|result)$|^tool_search_output$/.test(type);

export const isResponsesCall = (type: string) => type.endsWith("_call");

const typeNamed = byName((written) => {
  const name = written.toLowerCase();
  return {
    written,
    name,
    toolForm: toolFormOf(name),
    isText: name.endsWith("text"),
    isReasoning: name === "thinking" || name === "reasoning",
    /** Text or media, as opposed to a tool's own data. */
    isContent: CONTENT_PART.test(name),
    /** A part that a message of the role "tool" may be made of. */
    isResult: /^tool(?:[-_]result|-approval-response|_call_response)$/.test(name),
    isResponsesCall: isResponsesCall(name),
    isResponsesResult: isResponsesResult(name),
    /** It sounds like a call, so it may not be kept as a raw part. */
    mayBeCall: /(?:call|tool|use)$/.test(name),
  } as const;
});

export type PartType = ReturnType<typeof typeNamed>;

const UNTYPED = typeNamed("");
let latest = UNTYPED;

export function partTypeOf(part: unknown): PartType {
  const type = isObject(part) ? part.type : undefined;
  if (typeof type !== "string") return UNTYPED;
  // A part is mostly asked about several times in a row.
  if (type !== latest.written) latest = typeNamed(type);
  return latest;
}
