// Which labels in a pasted chat are speakers, and on which side. "Agent (Maya):" is one, and "Agent name:" is not.
import { ROLE_WORDS, ROLES, type Label, type Speaker } from "./chat-labels.ts";

const anyOf = (words: string) => `(?:${words.trim().replace(/\s+/g, "|")})`;

/** Words of forms, notes and logs, which are in nobody's name. */
const NO_NAME = new RegExp(
  `(?:^| )${anyOf(`
    note name id number no email e-mail phone address account type status state role detail info information summary
    subject title date time topic issue reason order ticket case reference total price cost amount error warning debug
    log transcript instruction prompt setting version rating feedback comment action step option example tip important
    ps url link contact hour required optional default assigned previous new dear hi hello thank regard
    to for by of about with per as the my your our this that each best travel estate
    today yesterday monday tuesday wednesday thursday friday saturday sunday`)}s?(?: |$)|^user[ -]agent$`,
  "i",
);
const HELPER = anyOf("bot chatbot assistant agent ai rep representative");
const HELPER_KIND = anyOf("support ai virtual live human chat help helpdesk service care digital automated");
const SURE_HELPER = new RegExp(`^(?:customer )?(?:${HELPER_KIND}[ _-]?){1,2}${HELPER}$`, "i");
/** Role words that also head a line of a form, as in "Client: Acme" or "Support: 555 0100". */
const LOOSE_USER = /^(?:visitor|client|caller|guest|end[ -]user)$/i;
const LOOSE_HELPER =
  /^(?:(?:customer |tech |technical )?support|customer (?:service|care)|rep|representative|operator)$/i;
const NAMED_HELPER = new RegExp(`^(?:.+[ _-]${HELPER}|(?:agent|assistant|bot) \\S+(?: \\S+)?|.+ from support)$`, "i");
const CAMEL_HELPER = /\p{Ll}(?:Bot|Agent|Assistant)$/u;
const NAMED_USER = /^(?:customer|user|visitor) \S+(?: \S+)?$/i;
/** Anyone may be called so, and an aside then says which side they are on. */
const EITHER_SIDE = /^(?:you|human|user|claude|gemini)$/i;

const keyOf = (name: string) => name.toLowerCase();
const isCapitalised = (name: string) => name.split(" ").every((word) => !/^\p{Ll}/u.test(word) || word === "from");

export const sureRole = (name: string): Speaker | undefined =>
  ROLES.find((role) => ROLE_WORDS[role].includes(keyOf(name))) ?? (SURE_HELPER.test(name) ? "assistant" : undefined);

function likelyRole(name: string): Speaker | undefined {
  if (LOOSE_USER.test(name)) return "user";
  if (LOOSE_HELPER.test(name)) return "assistant";
  if (NO_NAME.test(name) || !isCapitalised(name)) return undefined;
  if (NAMED_HELPER.test(name) || CAMEL_HELPER.test(name)) return "assistant";
  return NAMED_USER.test(name) ? "user" : undefined;
}

function sideIn(aside: string): Speaker | undefined {
  if (/^(?:you|model)$/i.test(aside)) return undefined;
  const role = sureRole(aside) ?? likelyRole(aside);
  return role === "user" || role === "assistant" ? role : undefined;
}

/** The role that a label settles by itself, wherever it stands. */
function statedRole({ role, name, asides, time }: Label): Speaker | undefined {
  if (role) return role;
  if (asides.some((aside) => /^(?:optional|required|default|s)$/i.test(aside))) return undefined;
  const own = sureRole(name);
  const beside = asides.map(sideIn).find(Boolean);
  // "Model (2019):" and "Function (Python):" are far more often headings than speakers.
  if (/^(?:model|function)$/i.test(name) && !time && !beside) return undefined;
  if (own === "assistant" && asides.some((aside) => sureRole(aside) === "tool")) return "tool";
  if (own) return EITHER_SIDE.test(name) ? (beside ?? own) : own;
  if (beside && !NO_NAME.test(name) && (time || isCapitalised(name))) return beside;
  return time && likelyRole(name);
}

/** Roles by name in lower case. */
export type Cast = Map<string, Speaker>;

/** The names that the chat itself ties to a side, so that "Maya:" is known from "Agent (Maya):". */
export function castOf(labels: Label[]): Cast {
  const cast: Cast = new Map();
  let speaking: Speaker | undefined;
  const stated = labels.map(statedRole);
  const [hasUser, hasAssistant] = [stated.includes("user"), stated.includes("assistant")];
  const next = stated.slice();
  for (let at = next.length - 2; at >= 0; at--) next[at] ??= next[at + 1];
  let userSpoke = false;
  for (const [at, label] of labels.entries()) {
    let role = stated[at] ?? cast.get(keyOf(label.name));
    if (!role) {
      // A likely name counts only where that side's turn would be missing: elsewhere it is a line of a message.
      const likely = likelyRole(label.name);
      const replyIsDue = speaking === "user" ? next[at] !== "assistant" : !hasAssistant && speaking !== "assistant";
      if (likely === "user" ? !hasUser && !userSpoke : replyIsDue) role = likely;
    }
    if (!role) continue;
    speaking = role;
    userSpoke ||= role === "user";
    if (label.role || (role !== "user" && role !== "assistant")) continue;
    const names = sureRole(label.name) ? label.asides.filter((aside) => isCapitalised(aside)) : [label.name];
    for (const name of names) if (!NO_NAME.test(name)) cast.set(keyOf(name), role);
  }
  return cast;
}

export const roleOf = (label: Label, cast: Cast) => statedRole(label) ?? cast.get(keyOf(label.name));

export const mayBeName = ({ name }: Label) => !NO_NAME.test(name) && (isCapitalised(name) || !name.includes(" "));

export interface Exchange {
  /** Where its first label stands. */
  start: number;
  /** The speakers whose role no label gives. */
  unnamed: string[];
  /** Their role, where it follows from the other speaker's. */
  role?: Speaker;
}

/** Speakers who take turns, for a text in which the labels do not give both sides. */
export function exchangeIn(labels: Label[], cast: Cast): Exchange | undefined {
  const turns = labels.flatMap((label) => {
    const role = roleOf(label, cast);
    const speaks = role ? role === "user" || role === "assistant" : mayBeName(label);
    return speaks ? { ...label, role, key: role ?? keyOf(label.name) } : [];
  });
  const changes = turns.filter(({ key }, at) => key !== turns[at - 1]?.key);
  const speakers = new Set(changes.map(({ key }) => key)).size;
  const [first, second] = changes;
  if (!first || !second) return undefined;
  const nameless = turns.filter(({ role }) => !role);
  const unnamed = [...new Map(nameless.map(({ key, name }) => [key, name])).values()];
  // Settings and forms name each key once, while in a chat someone speaks again.
  const returns = changes.length > speakers;
  if (!returns && (speakers > 2 || !unnamed.every(isCapitalised))) return undefined;
  const known = first.role ?? second.role;
  const follows = speakers === 2 && known && (returns || second.role === "assistant");
  return { start: first.start, unnamed, role: follows ? (known === "user" ? "assistant" : "user") : undefined };
}
