// The Vercel AI SDK's tool parts. Version 4 says `args` and `result` where later ones say `input` and `output`.
import { isObject } from "../../../model/json.ts";
import { toolName, type Fields } from "../fields.ts";
import type { Transcript } from "../transcript.ts";
import { typeOf } from "./parts.ts";
import { addResult, flagOf, settleCall } from "./results.ts";
import { listOf, objectOf, oneOrMany, stringOf } from "../values.ts";

/** False where the part is no call or result, as an approval is not. */
export function addVercelPart(transcript: Transcript, part: Fields): boolean {
  const type = stringOf(part.type) ?? "";
  const { toolCallId: id, toolName: name } = part;
  if (isObject(part.toolInvocation)) addInvocation(transcript, part.toolInvocation, part.toolInvocation.toolName);
  else if (type === "dynamic-tool") addInvocation(transcript, part, name);
  else if (part.state !== undefined) addInvocation(transcript, part, type.slice("tool-".length));
  else if (type === "tool-call") transcript.call(id, toolName({ name }), part.input ?? part.args);
  else if (type === "tool-error") addResult(transcript, { id, name, failed: true }, part, part.error);
  else if (type === "tool-result") addOutput(transcript, part);
  else if (type.startsWith("tool-approval-")) return false;
  else addInvocation(transcript, part, type.slice("tool-".length));
  return true;
}

const WRAPPED_OUTPUT = /^(?:(?:error-)?(?:text|json)|content)$/;

function addOutput(transcript: Transcript, part: Fields): void {
  const output = part.output ?? part.result;
  const type = typeOf(output);
  const isDenied = type === "execution-denied";
  const value = WRAPPED_OUTPUT.test(type) ? objectOf(output)?.value : undefined;
  const failed = isDenied || type.startsWith("error-") || flagOf(part);
  addResult(transcript, { id: part.toolCallId, name: part.toolName, failed }, part, value ?? output);
}

/** A UI message holds a call and its result in one part. */
function addInvocation(transcript: Transcript, part: Fields, name: unknown): void {
  const call = transcript.call(part.toolCallId, toolName({ name }), part.input ?? part.args ?? part.rawInput);
  if (part.state === "output-error") settleCall(transcript, call, part.errorText, true);
  else if (part.state === "output-denied") settleCall(transcript, call, part.approval, true);
  else if (part.output !== undefined || part.result !== undefined)
    settleCall(transcript, call, part.output ?? part.result);
}

/** The parts of each reply in a UI message, which holds a whole run of them. */
export function stepsOf(message: Fields): unknown[][] {
  const parts = oneOrMany(message.parts);
  let step: unknown[] = [];
  const steps = [step];
  // Version 4 lists its calls a second time, and at first had no parts at all.
  if (message.toolInvocations != null && !parts.some((part) => typeOf(part) === "tool-invocation")) {
    let previous: unknown;
    for (const toolInvocation of listOf(message.toolInvocations)) {
      const number = objectOf(toolInvocation)?.step;
      if (number !== previous) steps.push((step = []));
      previous = number;
      step.push({ type: "tool-invocation", toolInvocation });
    }
    steps.push((step = []));
  }
  for (const part of parts.length > 0 ? parts : oneOrMany(message.content)) {
    if (typeOf(part) === "step-start") steps.push((step = []));
    else step.push(part);
  }
  return steps;
}
