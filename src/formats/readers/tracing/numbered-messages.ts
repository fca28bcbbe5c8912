// Messages spread over attributes such as `gen_ai.prompt.0.content` and `llm.input_messages.0.message.role`.
import type { Fields } from "../fields.ts";
import { decoded, objectsOf, stringOf } from "../values.ts";
import type { Attributes } from "./attributes.ts";

/** The groups of fields under `prefix` and a number, in order of that number. */
function numbered(fields: Attributes, prefix: string): Attributes[] {
  let groups: Map<number, Attributes> | undefined;
  for (const key of fields.keys()) {
    if (!key.startsWith(prefix)) continue;
    const dot = key.indexOf(".", prefix.length);
    const index = dot < 0 ? NaN : Number(key.slice(prefix.length, dot));
    if (Number.isNaN(index)) continue;
    let group = groups?.get(index);
    if (!group) (groups ??= new Map()).set(index, (group = new Map()));
    group.set(key.slice(key.startsWith("message.", dot + 1) ? dot + 9 : dot + 1), fields.get(key));
  }
  return groups ? [...groups].sort((a, b) => a[0] - b[0]).map((entry) => entry[1]) : [];
}

const ROLES = new Map([
  ["model", "assistant"],
  ["ai", "assistant"],
  ["human", "user"],
]);

/** As OpenAI chat messages, or undefined where there are none. */
export function numberedMessages(attributes: Attributes, prefix: string, usualRole: string): Fields[] | undefined {
  const messages: Fields[] = [];
  for (const fields of numbered(attributes, prefix)) {
    const calls = numbered(fields, "tool_calls.").map((call) => ({
      id: call.get("id") ?? call.get("tool_call.id"),
      function: {
        name: call.get("name") ?? call.get("function.name") ?? call.get("tool_call.function.name"),
        arguments: call.get("arguments") ?? call.get("function.arguments") ?? call.get("tool_call.function.arguments"),
      },
    }));
    const name = fields.get("function_call_name") ?? fields.get("function_call.name");
    const args = fields.get("function_call_arguments_json") ?? fields.get("function_call.arguments");
    if (name !== undefined && calls.length === 0) calls.push({ id: undefined, function: { name, arguments: args } });
    const given = stringOf(fields.get("role"))?.toLowerCase() ?? usualRole;
    const role = fields.get("tool_call_id") ? "tool" : (ROLES.get(given) ?? given);
    const content = contentOf(fields, role);
    // With capture off, a role or a finish reason may be all that is left.
    if (content === undefined && calls.length === 0) continue;
    const message: Fields = {
      role,
      content: content ?? "",
      tool_call_id: fields.get("tool_call_id"),
      name: fields.get("name"),
    };
    if (calls.length > 0) message.tool_calls = calls;
    messages.push(message);
  }
  return messages.length > 0 ? messages : undefined;
}

const PART_TYPE = /^(?:text|image|image_url|tool_use|tool_result|thinking)$/;

/** OpenInference puts this in place of what it was told to hide. */
export const captured = (value: unknown) => (value === "__REDACTED__" ? undefined : value);

function contentOf(fields: Attributes, role: string): unknown {
  const content = captured(fields.get("content"));
  if (content !== undefined) {
    const parts = role !== "tool" && typeof content === "string" && content.startsWith("[{") && decoded(content);
    return objectsOf(parts).some(({ type }) => PART_TYPE.test(stringOf(type) ?? "")) ? parts : content;
  }
  const parts = numbered(fields, "contents.").flatMap((part): Fields[] => {
    const text = captured(part.get("message_content.text"));
    const url = part.get("message_content.image.image.url");
    if (url !== undefined) return [{ type: "image_url", image_url: { url } }];
    if (text === undefined) return [];
    return [
      part.get("message_content.type") === "reasoning" ? { type: "thinking", thinking: text } : { type: "text", text },
    ];
  });
  return parts.length > 0 ? parts : undefined;
}
