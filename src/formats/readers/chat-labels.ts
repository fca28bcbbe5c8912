// The shapes in which chat tools write who speaks. Whether a name is a speaker at all is for chat-speakers.ts.
import type { Message } from "../../model/trace.ts";

export type Speaker = Message["role"] | "tool";

export interface Label {
  /** Where its line starts, and where the message after it does. */
  start: number;
  end: number;
  name: string;
  /** What stands beside the name, as in "Sam (Customer)" or "Agent - Maya". */
  asides: string[];
  time?: "before" | "after";
  /** Set where the label is a role word and no more. */
  role?: Speaker;
}

export const ROLE_WORDS: Record<Speaker, string[]> = {
  tool: ["tool", "tool call", "tool result", "function", "observation"],
  system: ["system"],
  user: ["user", "human", "customer", "you", "you said"],
  assistant: ["assistant", "ai", "agent", "bot", "chatbot", "model", "chatgpt", "chatgpt said", "claude", "gemini"],
};
export const ROLES = ["user", "assistant", "system", "tool"] as const;

const STAMP = String.raw`\[\d[\d :./TZapm-]{3,30}\]`;
const BOLD = String.raw`(?:\*\*|__)`;
const LINE_END = String.raw`[ \t]*(?=\n|$)`;
const forms = (name: string) => [
  `(?:${STAMP} ?)?(?:#{1,6} )?${name} ?[:：]`,
  `(?:${STAMP} ?)?(?:#{1,6} )?${BOLD}${name}(?::${BOLD}|${BOLD} ?:|${BOLD}${LINE_END})`,
  `#{1,6} ${name}${LINE_END}`,
  `\\[${name}\\]:?`,
];
/** A sticky pattern for each role, so that a line is tried in place, and a match makes no strings. */
const BARE = ROLES.map((role) => ({
  role,
  pattern: new RegExp(`(?:${forms(`(?:${ROLE_WORDS[role].join("|")})`).join("|")}) ?`, "iy"),
}));

const GAP = String.raw`[ \u00a0\u202f]`;
const MONTH = String.raw`(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}`;
const DAY = String.raw`(?:\d{1,4}[./-]\d\d?[./-]\d{1,4}|(?:${MONTH} \d\d?|\d\d? ${MONTH})(?:,? \d{4})?|today|yesterday)`;
const CLOCK = String.raw`(?:${DAY}(?:,? (?:at )?|T))?\d\d?:\d\d(?::\d\d(?:\.\d{1,6})?)?(?:${GAP}?[ap]\.?m\.?)?(?:Z| UTC| GMT)?`;
const TIME = String.raw`(?:${STAMP}|\[${CLOCK}\]|\(${CLOCK}\)|${CLOCK})`;
const DASH = "[-–—|·•]";
const WORD = String.raw`[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}.'’@-]|_(?!_)){0,30}`;
// Lazy, so that "Today at" goes to the time.
const NAME = String.raw`(?=\p{L})${WORD}(?: ${WORD}){0,3}?`;
const ASIDE = String.raw` ?(?:\([^()\n]{1,40}\)|\[[^[\]\n]{1,40}\])| ${DASH} ${NAME}`;
const NAMED = new RegExp(
  String.raw`(?<before>${TIME}(?: ${DASH})? ?)?(?<heading>#{1,6} )?(?<bold>${BOLD})?(?:\p{Extended_Pictographic}\uFE0F? ?)?` +
    String.raw`(?<name>${NAME})${BOLD}?(?<asides>(?:${ASIDE}){0,2}?)${BOLD}?` +
    String.raw`(?<after>(?: ${DASH}| at)?${GAP}{1,3}${TIME}|(?=[[(])${TIME})?${BOLD}?` +
    // The colon of a time or of an address ends no label.
    String.raw`(?:(?<colon> ?(?!(?<=\d):\d|://)[:：])(?:(?<=${BOLD}[^\n]{1,120})${BOLD})? ?|${LINE_END})`,
  "iuy",
);

/** The label that opens the line at `start`, if it has the shape of one. */
export function labelAt(text: string, start: number): Label | undefined {
  for (const { role, pattern } of BARE) {
    pattern.lastIndex = start;
    if (!pattern.test(text)) continue;
    const time = text[start] === "[" && /\d/.test(text.charAt(start + 1)) ? "before" : undefined;
    return { start, end: pattern.lastIndex, name: role, asides: [], time, role };
  }
  NAMED.lastIndex = start;
  const { before, heading, bold, name, asides = "", after, colon } = NAMED.exec(text)?.groups ?? {};
  if (name === undefined) return undefined;
  const time = before ? "before" : after ? "after" : undefined;
  // With no colon, a few words on a line are a label only where something sets them apart.
  if (!colon && !after && !(asides && (before ?? heading ?? bold))) return undefined;
  const beside = asides.split(/[()[\]]| [-–—|·•] /).map((aside) => aside.trim());
  return { start, end: NAMED.lastIndex, name, asides: beside.filter(Boolean), time };
}
