// The content of a message: text, or any model API's parts. Gateways mix them, so one walk reads them all.
import { isObject } from "../../model/json.ts";
import { InputError } from "../../model/limits.ts";
import type { Message } from "../../model/trace.ts";
import { quoted } from "../value-words.ts";
import { addCallPart } from "./apis/call-parts.ts";
import { partTypeOf } from "./apis/part-types.ts";
import { keepPart, reasoningOf, textOfType } from "./apis/parts.ts";
import type { Fields } from "./fields.ts";
import type { Transcript } from "./transcript.ts";
import { foreignCallField } from "./unread.ts";

export { addResult, flagOf } from "./apis/results.ts";

export function addContent(transcript: Transcript, role: Message["role"], content: unknown): void {
  if (content == null) return;
  if (typeof content === "string") return transcript.say(role, content);
  if (typeof content === "number" || typeof content === "boolean") return transcript.say(role, String(content));

  const parts: unknown[] = Array.isArray(content) ? content : [content];
  let said = "";
  let glue: string | undefined;
  for (const part of parts) {
    const type = partTypeOf(part);
    const text = textOfType(part, type);
    if (text !== undefined) {
      if (text !== "") said = said === "" ? text : said + (glue ??= glueOf(parts)) + text;
      continue;
    }
    transcript.say(role, said);
    said = "";
    if (isObject(part)) addPart(transcript, role, part, type);
    else if (part != null) transcript.keep("part", part, role);
  }
  transcript.say(role, said);
}

/** Citations split a reply in mid-sentence. Otherwise each part is a passage of its own. */
const glueOf = (parts: unknown[]) =>
  parts.some((part) => isObject(part) && Array.isArray(part.citations)) ? "" : "\n";

export function addPart(transcript: Transcript, role: Message["role"], part: Fields, type = partTypeOf(part)): void {
  const reasoning = reasoningOf(part, type);
  if (reasoning !== undefined) return transcript.think(reasoning);
  if (addCallPart(transcript, part, type)) return;
  const hidden = type.mayBeCall ? type.name : foreignCallField(part);
  if (hidden) throw new InputError(`A ${quoted(hidden)} part is in a format that Tracegrade does not read.`);
  keepPart(transcript, part, role);
}
