// What a part of a message holds, in any model API's spelling.
import { isObject } from "../../../model/json.ts";
import type { Message } from "../../../model/trace.ts";
import type { Fields } from "../fields.ts";
import type { Transcript } from "../transcript.ts";
import { objectOf, oneOrMany, stringOf } from "../values.ts";
import { partTypeOf, type PartType } from "./part-types.ts";

export const typeOf = (part: unknown) => partTypeOf(part).name;

export const textOf = (part: unknown) => textOfType(part, partTypeOf(part));

export function textOfType(part: unknown, type: PartType): string | undefined {
  if (!isObject(part)) return stringOf(part);
  if (type.isText) return stringOf(part.text ?? part.content);
  if (type.name === "") return part.thought === true ? undefined : stringOf(part.text);
  return type.name === "refusal" ? stringOf(part.refusal) : undefined;
}

/** Empty where the provider encrypted it. */
export function reasoningOf(part: Fields, type: PartType): string | undefined {
  if (part.thought === true) return stringOf(part.text);
  if (!type.isReasoning) return undefined;
  let reasoning = "";
  for (const passages of [
    part.summary,
    part.thinking ?? part.text ?? part.reasoning ?? part.content,
    part.rawContent,
  ]) {
    if (passages == null) continue;
    for (const passage of oneOrMany(passages)) {
      const text = textOf(passage);
      if (text) reasoning = reasoning === "" ? text : `${reasoning}\n\n${text}`;
    }
  }
  return reasoning;
}

/** Shows an embedded image, and keeps any other part as JSON. */
export function keepPart(transcript: Transcript, part: unknown, role?: Message["role"]): void {
  const image = isObject(part) ? embeddedImageOf(part) : undefined;
  if (image) transcript.image(image, role);
  else transcript.keep(typeOf(part) || "part", part, role);
}

const BASE64_START = /^[\w+/-]{4}[\w+/=\s-]*$/;

function embeddedImageOf(part: Fields): string | undefined {
  const holder =
    objectOf(part.image_url) ??
    objectOf(part.source) ??
    objectOf(part.inlineData) ??
    objectOf(part.inline_data) ??
    part;
  const data = stringOf(
    holder.image_url ?? holder.url ?? holder.image ?? holder.data ?? holder.base64 ?? holder.content,
  );
  if (data === undefined || data.startsWith("data:image/")) return data;
  const mediaType = stringOf(holder.media_type ?? holder.mediaType ?? holder.mime_type ?? holder.mimeType);
  if (!mediaType?.startsWith("image/") || !BASE64_START.test(data.slice(0, 64))) return undefined;
  // Google's Python SDK writes the URL-safe alphabet, which a data URL does not allow.
  return `data:${mediaType};base64,${data.replaceAll("-", "+").replaceAll("_", "/")}`;
}
