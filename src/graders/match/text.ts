import { isObject } from "../../model/json.ts";
import type { Json } from "../../model/trace.ts";

const NOT_ASCII = /[\u0080-\uffff]/;
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]/g;
const DASHES = /[\p{Pd}\u2212]/gu;
// Every kind of quote becomes one mark. This comes before NFKC, which takes some of them apart.
const QUOTES = /["`´ʼ‘’‚‛“”„‟′″«»‹›＂＇｀「」『』]/g;
const UNEVEN_SPACE = /\s{2,}|[^\S ]/g;

export const evenSpace = (text: string) => text.replace(UNEVEN_SPACE, " ").trim();

/** Text without the differences that a reader overlooks: case, Unicode form, dashes, quotes and runs of space. */
export function fold(text: string): string {
  const plain = text.replace(QUOTES, "'");
  if (!NOT_ASCII.test(plain)) return evenSpace(plain.toLowerCase());
  // Going through upper case equates ß with ss. Lower case spells a sigma by its place in the word.
  const lower = plain.replace(INVISIBLE, "").normalize("NFKC").toLowerCase().toUpperCase().toLowerCase();
  return evenSpace(lower.normalize("NFKC").replaceAll("ς", "σ").replace(DASHES, "-"));
}

/** Every key, text and number in a value, as they read without JSON's escapes. */
export function textsIn(value: Json, texts: string[] = []): string[] {
  if (Array.isArray(value)) for (const item of value) textsIn(item, texts);
  else if (isObject(value)) {
    for (const [key, inner] of Object.entries(value)) {
      texts.push(key);
      textsIn(inner, texts);
    }
  } else if (typeof value === "string" || typeof value === "number") texts.push(String(value));
  return texts;
}

export const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

const OPENS = { group: /(?<!\d[.,]?)/y, number: /(?<!\d\.?)/y };
const CLOSES = { fraction: /0*(?!\d)/y, number: /(?!\d|\.0*[1-9]|,\d{3}(?!\d))/y };
const ANYWHERE = /(?:)/y;

/** Whether the text is there with no number cut at either end: "5" is in "5.00", but not in "15", "5.5" or "5,000". */
export function holdsWithWholeNumbers(outer: string, text: string): boolean {
  const opens = /^\d{3}(?!\d)/.test(text) ? OPENS.group : /^\d/.test(text) ? OPENS.number : ANYWHERE;
  const closes = /\.\d+$/.test(text) ? CLOSES.fraction : /\d$/.test(text) ? CLOSES.number : ANYWHERE;
  const fits = (edge: RegExp, at: number) => ((edge.lastIndex = at), edge.test(outer));
  for (let at = outer.indexOf(text); at >= 0; at = outer.indexOf(text, at + 1))
    if (fits(opens, at) && fits(closes, at + text.length)) return true;
  return false;
}
