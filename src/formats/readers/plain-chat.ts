// A chat as people paste it: each turn opens a line with who speaks, and runs until the next.
import type { ReadTrace } from "../../model/assemble.ts";
import { InputError } from "../../model/limits.ts";
import { listed } from "../../model/words.ts";
import { withLineFeeds } from "../text.ts";
import { labelAt, type Label, type Speaker } from "./chat-labels.ts";
import { castOf, exchangeIn, mayBeName, roleOf } from "./chat-speakers.ts";
import { Transcript } from "./transcript.ts";

export const PLAIN_CHAT = "Plain-text chat";

const FENCE = /^\s*(?:```|~~~)/;
const FENCE_LINES = /\n[^\S\n]*(?:```|~~~)/g;
const SETTING = /^([^\n]*)\n[a-z_]+:(?: \S+)?(?:\n|$)/;
const WRAPPED = /^\s*```\w*\n([^]*)\n```\s*$/;
const NUMBERED_TITLE =
  /^(?:[^\n]*\n){0,3}?[\s#*=\-[]{0,20}(chat|conversation|transcript|session|dialog(?:ue)?|example|case|ticket|call|test)[ #]{0,3}\d/i;
const RULE = /^(?:-{3,}|={3,}|\*{3,}|_{3,})$/;
const TITLE_LINES = 3;
const NAMES_SHOWN = 4;
/** Within a file's head, so that the head and the whole text agree on who speaks. */
const OPENING = 16_000;

interface Chat {
  title: string[];
  turns: { role: Speaker; text: string }[];
  /** Speakers whose side nothing settles. */
  unnamed: string[];
}

let latest: { text: string; chat: Chat } | undefined;

/** A short chat is its own head, so the split that told its kind serves to read it. */
function chatIn(text: string): Chat {
  if (latest?.text !== text) latest = { text, chat: split(text) };
  return latest.chat;
}

function split(given: string): Chat {
  const plain = withLineFeeds(given);
  const text = (WRAPPED.exec(plain)?.[1] ?? plain).trimStart();
  const labels = labelsIn(text);
  const cast = castOf(labels);
  const cutUp = () => turnsIn(text, labels, (label) => roleOf(label, cast));
  const chat = cutUp();
  if (hasBothSides(chat)) {
    // Where every turn opens with a time, a name after a time is a speaker too, and no line of a message.
    const strangers = labels.filter((label) => label.time === "before" && !roleOf(label, cast) && mayBeName(label));
    if (
      strangers.length > 0 &&
      isTitle(chat.title) &&
      labels.every((label) => label.time === "before" || !roleOf(label, cast))
    )
      chat.unnamed = [...new Set(strangers.map(({ name }) => name))];
    return chat;
  }

  const opening = labels.filter(({ end }) => end < OPENING);
  const exchange = exchangeIn(opening, cast);
  if (!exchange) return chat;
  const title = linesOf(text.slice(0, exchange.start));
  if (!isTitle(title) || hasColumns(text.slice(0, OPENING), title.length > 0)) return chat;
  if (!exchange.role) return { ...chat, unnamed: exchange.unnamed };
  for (const name of exchange.unnamed) cast.set(name.toLowerCase(), exchange.role);
  return cutUp();
}

function labelsIn(text: string): Label[] {
  // A label in a block of code is quoted. A fence that is never closed must not swallow the later turns.
  const hasFence = text.includes("```") || text.includes("~~~");
  const lastFence = hasFence ? ([...text.matchAll(FENCE_LINES)].at(-1)?.index ?? -1) : -1;
  const labels: Label[] = [];
  let inCode = false;
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    const label: Label | undefined = inCode ? undefined : labelAt(text, start);
    if (label) labels.push(label);
    if (hasFence && FENCE.test(text.slice(label?.end ?? start, end))) inCode = !inCode && end <= lastFence;
  }
  return labels;
}

function turnsIn(text: string, labels: Label[], speakerOf: (label: Label) => Speaker | undefined): Chat {
  const chat: Chat = { title: [], turns: [], unnamed: [] };
  let role: Speaker | undefined;
  let saidFrom = 0;
  const endTurn = (end: number) => {
    const said = text.slice(saidFrom, end);
    if (role) chat.turns.push({ role, text: said });
    else chat.title = linesOf(said);
  };
  for (const label of labels) {
    const next = speakerOf(label);
    if (!next) continue;
    if (label.start > 0) endTurn(label.start - 1);
    role = next;
    saidFrom = label.end;
  }
  endTurn(text.length);
  return chat;
}

const linesOf = (text: string) => text.split("\n").filter((line) => /\S/.test(line));

const hasBothSides = ({ turns }: Chat) =>
  ["user", "assistant"].every((side) => turns.some(({ role }) => role === side));

/** No header of a table, and no YAML. */
const isTitle = (lines: string[]) =>
  lines.length <= TITLE_LINES && !lines.some((line) => /\t|[,;]\S|^[a-z_-]+:|^- /.test(line));

/** Cells may open with names too. In prose a space follows a comma, so only under a header does that separate cells. */
function hasColumns(text: string, hasHeader: boolean): boolean {
  const lines = linesOf(text).slice(0, 10);
  const separators = hasHeader ? [/\t/, /\|/, /,/, /;/] : [/[^:]\t/, /\|/, /,\S/, /;\S/];
  return separators.some((separator) => lines.every((line) => separator.test(line)));
}

/** Both sides speak, and what stands above them is a title at most. */
export function isPlainChat(head: string): boolean {
  const chat = chatIn(head);
  // Settings such as "user: root" and "model: large" have other keys among them.
  return isTitle(chat.title) && !chat.turns.some(opensAsSettings) && hasBothSides(chat);
}

/** Why a text in which people take turns cannot be read as a chat, if that is so. */
export function speakersFault(text: string): string | undefined {
  const { unnamed } = chatIn(text);
  if (unnamed.length === 0) return undefined;
  const names = unnamed.slice(0, NAMES_SHOWN).map((name) => `"${name}"`);
  const who = listed(unnamed.length > NAMES_SHOWN ? [...names, "others"] : names);
  return `The chat does not say which side ${who} ${unnamed.length > 1 ? "are" : "is"} on. Start each turn with "User:" or "Assistant:".`;
}

function opensAsSettings({ text }: Chat["turns"][number]): boolean {
  const value = text.includes("\n") ? SETTING.exec(text)?.[1] : undefined;
  return value !== undefined && !/\S\s+\S/.test(value);
}

/** The chats in a text. There are several only where it opens with a heading such as "Chat 1", and has more such. */
export function chatsIn(given: string): string[] {
  const text = withLineFeeds(given);
  const word = NUMBERED_TITLE.exec(text.slice(0, OPENING))?.[1];
  if (!word) return [given];
  const heading = new RegExp(String.raw`^[#*=\-\[ ]{0,20}${word}[ #]{0,3}\d.{0,100}\n\s{0,20}`, "gim");
  const starts = [...text.matchAll(heading)].filter((found) => labelAt(text, found.index + found[0].length));
  if (starts.length < 2) return [given];
  return starts.map(({ index }, at) => {
    const lines = text
      .slice(at === 0 ? 0 : index, starts[at + 1]?.index)
      .trimEnd()
      .split("\n");
    return (RULE.test(lines.at(-1) ?? "") ? lines.slice(0, -1) : lines).join("\n");
  });
}

export function readPlainChat(text: string): ReadTrace {
  const { title, turns } = chatIn(text);
  const fault = speakersFault(text);
  if (fault) throw new InputError(fault);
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
