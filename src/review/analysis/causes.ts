// What failed in a trace. After calls the answer is not used: it is often only a goodbye.
import { firstFaultIn } from "../../graders/checks/expected-calls.ts";
import { clip } from "../../model/words.ts";
import { TEXT_LENGTH, type Digest } from "./digest.ts";
import { countEach } from "./terms.ts";

export interface Cause {
  /** True of every trace that shares it. */
  name: string;
  detail: string;
  /** The detail is free text, whose words may split the group further. */
  prose?: boolean;
}

export interface Said {
  tags: string[];
  notes: string[];
  graders: { name: string; type?: string; reason: string }[];
}

const prose = (name: string, texts: string[]): Cause => ({
  name,
  detail: texts.map((text) => clip(text, TEXT_LENGTH)).join("\n"),
  prose: true,
});

const sortedOnce = (names: string[]) => [...new Set(names)].sort().join(", ");

/** These say only what the answer lacks, which is alike for a refusal and for a wrong fact. */
const missesText = ({ type }: Said["graders"][number]) => type === "answer-contains" || type === "answer-matches";

/** The most direct evidence decides. */
export function causeOfFailure({ answer, trouble, lastCall }: Digest, { tags, notes, graders }: Said): Cause {
  if (tags.length > 0) return { name: `Tagged ${sortedOnce(tags)}`, detail: notes.join("\n") };
  if (notes.length > 0) return prose("Noted", notes);
  const [only] = graders;
  const fault = graders.length === 1 && only?.type === "expected-calls" && firstFaultIn(only.reason);
  if (fault) return { name: `Failed “${only.name}”: ${fault}`, detail: clip(only.reason, TEXT_LENGTH) };
  if (graders.length > 0) {
    const answerTells = answer.trim() !== "" && lastCall === undefined && graders.every(missesText);
    const details = answerTells ? [`“${answer}”`] : graders.map(({ reason }) => reason);
    return prose(`Failed ${sortedOnce(graders.map(({ name }) => `“${name}”`))}`, details);
  }
  if (trouble === undefined)
    return { name: `No error shown; ${lastCall ? `the last call was ${lastCall}` : "it made no call"}`, detail: "" };
  // Amounts, dates and ids differ between cases of one error. The tool's name, which comes first, stays whole.
  const name = trouble.replace(/ \S+/g, (word) => (/\d/.test(word) ? " …" : word));
  return { name, detail: name === trouble ? "" : trouble };
}

/** The commonest detail, and how many have just that one. */
export function exampleOf(details: string[]): { text: string; matches: number } | undefined {
  const [commonest] = [...countEach([details.filter(Boolean)])].sort(([, a], [, b]) => b - a);
  return commonest && { text: commonest[0], matches: commonest[1] };
}
