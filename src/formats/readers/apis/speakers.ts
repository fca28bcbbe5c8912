import { isObject, parseJson } from "../../../model/json.ts";
import type { Fields } from "../fields.ts";
import { textOf } from "./parts.ts";
import { roleNamed } from "./roles.ts";
import { filledText, inner, stringOf } from "../values.ts";

/** The agent behind each message, or undefined where one agent acts throughout. */
export function speakersOf(sent: unknown[], added: unknown[]): (string | undefined)[] | undefined {
  if (!sent.some(namesAgent) && !added.some(namesAgent)) return undefined;
  const acting = new Set<string | undefined>();
  let inCharge: string | undefined;
  const speakers = (added.length > 0 ? [...sent, ...added] : sent).map((message) => {
    if (!isObject(message)) return undefined;
    const handedTo = handOffIn(message);
    inCharge = handedTo ?? inCharge;
    if (message.role != null && roleNamed(message.role) !== "assistant") return undefined;
    const speaker = nameOf(message) ?? inCharge;
    acting.add(speaker);
    return speaker;
  });
  // An agent that is named in only some of its messages is still one agent.
  if (inCharge === undefined) acting.delete(undefined);
  return acting.size > 1 ? speakers : undefined;
}

const namesAgent = (message: unknown) => isObject(message) && (nameOf(message) ?? handOffIn(message));

function nameOf(message: Fields): string | undefined {
  const name = filledText(message.name ?? message.sender);
  return name && roleNamed(message.role) === "assistant" ? name : undefined;
}

/** The Agents SDK answers a hand-off's call with the new agent's name, as JSON or as Python prints a dict. */
const HAND_OFF = /^\{["']assistant["']: ?["'](.+)["']\}$/;

function handOffIn({ output }: Fields): string | undefined {
  if (output === undefined) return undefined;
  const match = HAND_OFF.exec(textOf(output) ?? "");
  const name = match?.[1];
  if (!match || !/["\\]/.test(name ?? "")) return name;
  return stringOf(inner(parseJson(match[0]), "assistant")) ?? name;
}
