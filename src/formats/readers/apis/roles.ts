// Who speaks in a message, and the envelopes in which LangChain saves one.
import { isObject } from "../../../model/json.ts";
import { byName } from "../by-name.ts";
import type { Fields } from "../fields.ts";
import { listOf } from "../values.ts";

export type Role = "system" | "user" | "assistant" | "tool";

const ROLES = new Map<string, Role>([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["human", "user"],
  ["assistant", "assistant"],
  ["ai", "assistant"],
  ["model", "assistant"],
  ["bot", "assistant"],
  ["chatbot", "assistant"],
  ["tool", "tool"],
  ["function", "tool"],
  ["ipython", "tool"],
]);

const roleSpelt = byName(
  (name) =>
    ROLES.get(
      name
        .trim()
        .toLowerCase()
        .replace(/message(?:chunk)?$/, ""),
    ) ?? null,
);

/** In any letter case, and also as the name of a LangChain class. */
export function roleNamed(name: unknown): Role | undefined {
  if (name === "assistant" || name === "user" || name === "tool") return name;
  return typeof name === "string" ? (roleSpelt(name) ?? undefined) : undefined;
}

/** What `{lc, id, kwargs}` or `{type, data}` holds. Undefined for what is not LangChain's. */
export function openEnvelope(value: unknown): { role: Role; body: Fields } | undefined {
  if (!isObject(value) || value.role != null) return undefined;
  const isSerialised = value.lc !== undefined && isObject(value.kwargs);
  const body = isSerialised ? value.kwargs : (value.data ?? value);
  if (!isObject(body) || body.content === undefined) return undefined;
  const role = roleNamed(body.role ?? (isSerialised ? listOf(value.id).at(-1) : value.type));
  return role && { role, body };
}

/** The message within an envelope, with a `role`. */
export function langchainMessageOf(value: unknown): Fields | undefined {
  const opened = openEnvelope(value);
  if (!opened) return undefined;
  const message = { role: opened.role, ...opened.body };
  message.role = opened.role;
  return message;
}
