// Tables that have the answers of several versions in one row, each with a time and a cost of its own.
import { pathName, type Path } from "../../model/mapping.ts";

/** "A" and "1" are left out, as they also mark the choices of a question and the two sides of a preference. */
const VERSION = /(?<![a-z\d])(?:v\d+(?:\.\d+)*|old|new|before|after|baseline|candidate)(?![a-z\d])/i;

/** "Latency v2 (s)" as "Latency (s)". Undefined where the name holds no version. */
export const withoutVersion = (name: string) =>
  VERSION.test(name) ? name.replace(VERSION, "").replace(/\(\s*\)|^[\s_.:-]+/g, "") : undefined;

const wordsOf = (path: Path) =>
  pathName(path)
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean);

/** Of some columns, the one about this answer: by the words that set its name apart, or else by their order. */
export function columnAbout(answer: Path | undefined, answers: Path[], columns: Path[]): Path | undefined {
  if (!answer || answers.length === 1) return columns.at(-1);
  const names = answers.map(wordsOf);
  const marks = names.map((words) => {
    const own = words.filter((word) => !names.every((other) => other.includes(word)));
    return own.length > 0 ? own : words;
  });
  const ownerOf = (column: Path) => {
    const words = wordsOf(column);
    const fitting = answers.filter((_, at) => marks[at]?.every((word) => words.includes(word)));
    // "gpt-4o mini" holds "gpt-4o" too.
    return fitting.toSorted((a, b) => wordsOf(b).length - wordsOf(a).length)[0];
  };
  if (columns.some(ownerOf)) return columns.find((column) => ownerOf(column) === answer);
  return columns.length === answers.length ? columns[answers.indexOf(answer)] : undefined;
}
