// What people call their columns and fields. Within a use, an earlier name wins over a later one.
import type { Use } from "../../model/mapping.ts";

/** Each word for a speaker with each for what they wrote: "Customer message", "User's query", "Reply from bot". */
function saidBy(speakers: string, texts: string): string {
  const forms = (who: string, what: string) => [
    ...["", "s", "'s", "’s"].map((own) => who + own + what),
    ...["", "from", "fromthe", "by"].map((link) => what + link + who),
  ];
  const words = texts.split(" ").flatMap((what) => [what, `${what}s`, `${what}text`]);
  return words.flatMap((what) => speakers.split(" ").flatMap((who) => forms(who, what))).join(" ");
}

const FROM_USER = saidBy(
  "user customer client human visitor caller guest enduser",
  "message msg question query input prompt request inquiry enquiry utterance text said says",
);
const FROM_AGENT = saidBy(
  "bot chatbot agent assistant ai llm model",
  "reply response answer output message msg said says",
);

/** A bare "latency" or "cost" does not say what it is counted in. */
const withUnits = (amounts: string, units: string) =>
  amounts
    .split(" ")
    .flatMap((amount) => units.split(" ").flatMap((unit) => [amount + unit, `${amount}(${unit})`]))
    .filter((name) => !["times", "durations", "responsetimes"].includes(name))
    .join(" ");

export const isInMilliseconds = (name: string) =>
  /(?:ms|millis|milliseconds)\)?$/.test(plainName(name)) || /(?<![a-z])(?:ms|millis|milliseconds)(?![a-z])/i.test(name);

const NAMES: Record<Use, string> = {
  messages: "messages conversation conversations transcript chat dialogue dialog turns history chathistory trajectory",
  input: `question query userinput usermessage customersaid userquery userprompt input inputs inputtext prompt instruction request
    problem ${FROM_USER} verbatim verbatims openend text utterance message user comment feedback review sentence ticket q`,
  answer: `actualoutput modeloutput modelanswer modelresponse agentanswer agentresponse agentoutput llmoutput llmanswer
    llmresponse airesponse aianswer botresponse generatedanswer generatedtext actualanswer finalanswer finaloutput response
    output outputs outputtext completion prediction predicted predictedlabel agentcode modelcode aicode
    generation botreply agentreply ${FROM_AGENT} reply actual assistant answer a`,
  expected: `expected expectedoutput expectedanswer expectedresponse expectedresult expectedlabel reference referenceanswer
    referenceoutput referenceresponse correctanswer groundtruth groundtruthanswer gold goldanswer goldlabel goldenanswer
    ideal idealanswer idealresponse target truth truelabel solution`,
  task: "taskid caseid testid questionid sampleid exampleid itemid instanceid respondentid id idx",
  trial: "trial epoch attempt repeat repetition",
  model: "model modelname modelid llm",
  variant: "promptversion promptvariant agentversion variant",
  time: `seconds ${withUnits("latency duration elapsed time responsetime", "s sec secs seconds ms millis milliseconds")}`,
  cost: `usd ${withUnits("cost totalcost", "usd $")}`,
  score: "score reward pass passed success correct iscorrect grade rating",
};

const listed = new Map(Object.entries(NAMES).map(([use, names]) => [use, names.split(/\s+/)]));
const known = new Set([...listed.values()].flat().filter((name) => name.length > 1));

/** Columns that hold either a class or a verdict. */
export const LABELS = ["label", "class", "category", "code", "codes", "intent"];

/** What holds the rows of one conversation together, in a table of messages. */
export const CONVERSATION_IDS = "conversation session chat thread dialogue dialog ticket trace"
  .split(" ")
  .flatMap((name) => [`${name}id`, name]);

export function isConversationId(column: string): boolean {
  const name = plainName(column);
  return name.endsWith("id") && CONVERSATION_IDS.includes(name);
}

export const namesFor = (use: Use) => listed.get(use) ?? [];

/** "Expected Output", "expected_output" and "expectedOutput" are one name. promptfoo's "__expected" is another. */
export const plainName = (name: string) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=[^\s_])[\s_.:?-]+/g, "");

export const isScoreName = (plain: string) => namesFor("score").includes(plain) || plain.endsWith("score");

export const isKnownName = (name: string) => known.has(plainName(name)) || LABELS.includes(plainName(name));

export const isSecretName = (name: string) =>
  /(?:api|secret|private|access)key$|^(?:authorization|cookie|bearer)$|(?:password|secret|(?:access|auth|api|bearer|refresh|session)token)$/.test(
    plainName(name),
  );
