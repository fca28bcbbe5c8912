// A chat as people paste it: each turn opens a line with who speaks, and runs until the next.
import type { ReadTrace } from "../../model/assemble.ts";
import { InputError } from "../../model/limits.ts";
import type { Message } from "../../model/trace.ts";
import { Transcript } from "./transcript.ts";

export const PLAIN_CHAT = "Plain-text chat";

type Speaker = Message["role"] | "tool";

const SPEAKERS: Record<Speaker, string[]> = {
  tool: ["tool", "tool call", "tool result", "function", "observation"],
  system: ["system"],
  user: ["user", "human", "customer", "you", "you said"],
  assistant: ["assistant", "ai", "agent", "bot", "chatbot", "model", "chatgpt", "chatgpt said", "claude", "gemini"],
};
const TIME = String.raw`(?:\[\d[\d :./TZapm-]{3,30}\] ?)?`;
const BOLD = String.raw`(?:\*\*|__)`;
const LINE_END = String.raw`[ \t]*(?=\n|$)`;
const forms = (name: string) => [
  `${TIME}(?:#{1,6} )?${name} ?[:：]`,
  `${TIME}(?:#{1,6} )?${BOLD}${name}(?::${BOLD}|${BOLD} ?:|${BOLD}${LINE_END})`,
  `#{1,6} ${name}${LINE_END}`,
  `\\[${name}\\]:?`,
];
/** A sticky pattern for each role, so that a line is tried in place, and a match makes no strings. */
const LABELS = (["user", "assistant", "system", "tool"] as const).map((role) => ({
  role,
  pattern: new RegExp(`(?:${forms(`(?:${SPEAKERS[role].join("|")})`).join("|")}) ?`, "iy"),
}));
const FENCE = /^\s*(?:```|~~~)/;
const FENCE_LINES = /\n[^\S\n]*(?:```|~~~)/g;
const SETTING = /^([^\n]*)\n[a-z_]+:(?: \S+)?(?:\n|$)/;
const WRAPPED = /^\s*```\w*\n([^]*)\n```\s*$/;
const TITLE_LINES = 3;

interface Chat {
  title: string[];
  turns: { role: Speaker; text: string }[];
}

let latest: { text: string; chat: Chat } | undefined;

/** A short chat is its own head, so the split that told its kind serves to read it. */
function chatIn(text: string): Chat {
  if (latest?.text !== text) latest = { text, chat: split(text) };
  return latest.chat;
}

function split(given: string): Chat {
  const plain = given.includes("\r") ? given.replace(/\r\n?/g, "\n") : given;
  const text = (WRAPPED.exec(plain)?.[1] ?? plain).trimStart();
  // A label in a block of code is quoted. A fence that is never closed must not swallow the later turns.
  const hasFence = text.includes("```") || text.includes("~~~");
  const lastFence = hasFence ? ([...text.matchAll(FENCE_LINES)].at(-1)?.index ?? -1) : -1;
  const chat: Chat = { title: [], turns: [] };
  let role: Speaker | undefined;
  let saidFrom = 0;
  const endTurn = (end: number) => {
    const said = text.slice(saidFrom, end);
    if (role) chat.turns.push({ role, text: said });
    else chat.title = said.split("\n").filter((line) => /\S/.test(line));
  };
  let inCode = false;
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    const label = inCode ? undefined : labelAt(text, start);
    if (label) {
      if (start > 0) endTurn(start - 1);
      role = label.role;
      saidFrom = label.pattern.lastIndex;
    }
    if (hasFence && FENCE.test(text.slice(Math.max(start, saidFrom), end))) inCode = !inCode && end <= lastFence;
  }
  endTurn(text.length);
  return chat;
}

/** The label ends at its pattern's `lastIndex`. */
function labelAt(text: string, start: number): (typeof LABELS)[number] | undefined {
  for (const label of LABELS) {
    label.pattern.lastIndex = start;
    if (label.pattern.test(text)) return label;
  }
  return undefined;
}

/** Both sides speak, and what stands above them is a title at most: no header of a table, and no YAML. */
export function isPlainChat(head: string): boolean {
  const { title, turns } = chatIn(head);
  if (title.length > TITLE_LINES || title.some((line) => /\t|[,;]\S|^[a-z_-]+:|^- /.test(line))) return false;
  // Settings such as "user: root" and "model: large" have other keys among them.
  if (turns.some(opensAsSettings)) return false;
  return ["user", "assistant"].every((side) => turns.some(({ role }) => role === side));
}

function opensAsSettings({ text }: Chat["turns"][number]): boolean {
  const value = text.includes("\n") ? SETTING.exec(text)?.[1] : undefined;
  return value !== undefined && !/\S\s+\S/.test(value);
}

export function readPlainChat(text: string): ReadTrace {
  const { title, turns } = chatIn(text);
  if (turns.length === 0) throw new InputError('No line starts with a speaker, such as "User:".');
  const transcript = new Transcript();
  if (title.length > 0) transcript.keep("title", title.join("\n"));
  for (const { role, text: whole } of turns) {
    const said = whole.trim();
    // Free text does not say which tool it was, or with what arguments.
    if (role === "tool") transcript.keep("tool", said);
    else if (role === "assistant") transcript.reply(() => transcript.say(role, said));
    else transcript.say(role, said);
  }
  const trace = transcript.finish(undefined);
  trace.lacks = ["calls"];
  return trace;
}
