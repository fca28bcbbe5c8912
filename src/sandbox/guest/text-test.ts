import { finderOf, isAllSure, sureBytes } from "../../formats/byte-search.ts";
import { surelyInOneText, textsMatch } from "../../formats/chunk.ts";
import type { TextPlace } from "../../formats/packed-text.ts";
import type { Trace } from "../../model/trace.ts";
import { matcherOf } from "../matcher.ts";

/** Gives a test of whether a trace holds the text, in any letter case. Without `texts`, it looks at the outline alone. */
export function testFor(text: string) {
  const { pattern, inValue, inCall } = matcherOf(text);
  const wanted = sureBytes(text);
  const [find, isExact] = [finderOf(wanted), isAllSure(text)];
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
    inValue(id) !== undefined ||
    inValue(answer) !== undefined ||
    toolCalls.some(inCall) ||
    (texts !== undefined && isInTexts(texts, place));
}
