import { finderOf, isAllSure, sureBytes } from "../../formats/byte-search.ts";
import { surelyInOneText, textsMatch } from "../../formats/chunk.ts";
import type { TextPlace } from "../../formats/packed-text.ts";
import { escapeRegExp } from "../../graders/match/text.ts";
import type { Json, ToolCall, Trace } from "../../model/trace.ts";

/** Gives a test of whether a trace holds the text, in any letter case. Without `texts`, it looks at the outline alone. */
export function testFor(text: string) {
  const pattern = new RegExp(escapeRegExp(text), "i");
  const wanted = sureBytes(text);
  const [find, isExact] = [finderOf(wanted), isAllSure(text)];
  const isIn = (value: Json | undefined): boolean => {
    if (typeof value !== "object" || value === null) {
      const written = String(value ?? "");
      return written.length >= text.length && pattern.test(written);
    }
    if (Array.isArray(value)) return value.some(isIn);
    for (const key in value) if (isIn(value[key])) return true;
    return false;
  };
  const isInCall = (call: ToolCall) => isIn(call.name) || isIn(call.rawArgs ?? call.args);
  function isInTexts(texts: Uint8Array, place: TextPlace) {
    const [start, end, quoted] = place;
    if (quoted) return textsMatch(texts, place, pattern);
    const found = find(texts, start, end);
    if (found < 0) return false;
    return (
      (isExact && surelyInOneText(texts, place, found - wanted.length, found)) || textsMatch(texts, place, pattern)
    );
  }
  return ({ id, answer, toolCalls }: Trace, place: TextPlace, texts?: Uint8Array) =>
    isIn(id) || isIn(answer) || toolCalls.some(isInCall) || (texts !== undefined && isInTexts(texts, place));
}
