import type { Fields } from "../fields.ts";
import { objectOf } from "../values.ts";

/** The content of the system prompt that a request keeps beside its messages. */
export function systemOf(request: Fields): unknown {
  const config = objectOf(request.config);
  const gemini =
    request.systemInstruction ?? request.system_instruction ?? config?.systemInstruction ?? config?.system_instruction;
  return request.system ?? request.instructions ?? objectOf(gemini)?.parts ?? gemini;
}
