// Tells "I refunded it" from "I have not refunded it" and "Do you want it refunded?". The cues are English.
import { fold } from "./text.ts";

/** How far to either side of a phrase its clause is read. */
const REACH = 200;
const CLAUSE_BREAK = /[.!?,;:](?: |$)|\n| - |\b(?:but|and|so|however)\b/;
const NEGATION = /\b(?:not|no(?! problem| worries)|never|nothing|none|neither|nor|cannot|unable|failed to)\b|n't\b/;
/** Negations that deny something else: "Don't worry it is sent", "The item that did not arrive has been sent". */
const ASIDE = new RegExp(
  String.raw`\b(?:(?:do(?: not|n't)|no need to|not to|nothing to) worry|not only|no doubt)\b` +
    String.raw`|(?<=\w )(?:that|which|who|you) (?:\w+n't|\w+ not|(?:\w+ )?never) \w+(?: (?:on|in|at|to|with|for)(?: \w+){1,2}?)?(?= (?:has|have|is|are|was|were) )`,
  "g",
);
const EMPHASIS = /[*`]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const DENIED_AFTER = /^\w* (?:(?:is|are|was|were|has|have|had|can|could|did|will|wo|ca) ?(?:not|n't|never)|failed)\b/;
const QUESTION_START = /^\W*(?:do|does|did|would|should|shall|can|could|may|is|are|was|were|has|have|will) /;
const ENDS_IN_QUESTION = /^[^.!\n]*\?/;

/** Folded, and without Markdown's marks, which may fall within a phrase. */
export const foldClaim = (text: string) => fold(text.replace(EMPHASIS, "")) || fold(text);

/** The first of the phrases, each from `foldClaim`, that the answer states as a fact. */
export function findClaim(answer: string, phrases: string[]): number {
  const lines = answer.split("\n").map(foldClaim).join("\n");
  const flat = lines.replaceAll("\n", " ");
  return phrases.findIndex((phrase) => {
    for (let at = flat.indexOf(phrase); at >= 0; at = flat.indexOf(phrase, at + phrase.length)) {
      const end = at + phrase.length;
      const insideWord = /^[a-z]/.test(phrase) && /[a-z]/.test(flat.charAt(at - 1));
      const [before, after] = [lines.slice(Math.max(0, at - REACH), at), lines.slice(end, end + REACH)];
      if (!insideWord && isStated(before, phrase, after)) return true;
    }
    return false;
  });
}

function isStated(before: string, phrase: string, after: string): boolean {
  const lead = before.split(CLAUSE_BREAK).at(-1) ?? "";
  const withoutAsides = `${lead}${phrase} `.replace(ASIDE, (aside) => " ".repeat(aside.length)).slice(0, lead.length);
  if (NEGATION.test(withoutAsides) || DENIED_AFTER.test(after)) return false;
  if (CLAUSE_BREAK.exec(after)?.[0].startsWith("?")) return false;
  const sentence = before.split(/[.!?] |\n/).at(-1) ?? "";
  return !((QUESTION_START.test(lead) || QUESTION_START.test(sentence)) && ENDS_IN_QUESTION.test(after));
}
