// The parts that hold a call or its result.
import { isObject } from "../../../model/json.ts";
import { toolName, type Fields } from "../fields.ts";
import type { Transcript } from "../transcript.ts";
import type { PartType } from "./part-types.ts";
import { typeOf } from "./parts.ts";
import { addResponsesCall } from "./responses-calls.ts";
import { addResult, flagOf } from "./results.ts";
import { addVercelPart } from "./vercel-parts.ts";
import { inner, listOf } from "../values.ts";

/** False where the part is neither. */
export function addCallPart(transcript: Transcript, part: Fields, type: PartType): boolean {
  const { toolForm } = type;
  if (toolForm === "vercel") return addVercelPart(transcript, part);
  if (toolForm === "tool_use") {
    transcript.call(part.id, toolName(part), part.input);
  } else if (toolForm === "tool_result") {
    const failed = typeOf(part.content).endsWith("_error") || flagOf(part);
    addResult(transcript, { id: part.tool_use_id ?? part.tool_call_id, failed }, part, part.content ?? part.output);
  } else if (toolForm === "tool_call") {
    addCall(transcript, part);
  } else if (toolForm === "tool_call_response") {
    const content = part.response ?? part.result ?? part.server_tool_call_response;
    addResult(transcript, { id: part.id, name: part.name, failed: flagOf(part) }, part, content);
  } else {
    return addKeyedPart(transcript, part) || addResponsesCall(transcript, part, type);
  }
  return true;
}

/** OpenAI's call, with its name one level down, or the flat one of LangChain and OpenTelemetry. */
export function addCall(transcript: Transcript, call: Fields): void {
  const nested = call.function ?? call.custom;
  const body = isObject(nested) ? nested : call;
  const given = body.arguments ?? body.input ?? body.args ?? body.parameters ?? body.server_tool_call;
  transcript.call(call.id ?? call.toolUseId, toolName(body), given);
}

/** Gemini and Bedrock tell a part's kind by the field that it fills. */
function addKeyedPart(transcript: Transcript, part: Fields): boolean {
  const call = part.functionCall ?? part.function_call ?? part.toolUse;
  if (isObject(call)) {
    addCall(transcript, call);
    return true;
  }
  const response = part.functionResponse ?? part.function_response;
  const code = part.executableCode ?? part.executable_code;
  const run = part.codeExecutionResult ?? part.code_execution_result;
  const { toolResult } = part;
  if (isObject(response)) {
    addResult(transcript, { id: response.id, name: response.name }, response, response.response);
  } else if (isObject(code)) {
    transcript.call(undefined, "code_execution", code);
  } else if (isObject(run)) {
    const failed = typeof run.outcome === "string" ? !run.outcome.endsWith("OK") : undefined;
    addResult(transcript, { id: undefined, name: "code_execution", failed }, run, run.output);
  } else if (isObject(toolResult)) {
    const blocks = listOf(toolResult.content).map((block) => inner(block, "text") ?? inner(block, "json") ?? block);
    const content = blocks.length > 1 ? blocks : blocks[0];
    addResult(transcript, { id: toolResult.toolUseId, failed: flagOf(toolResult) }, toolResult, content);
  } else {
    return false;
  }
  return true;
}
