// Tables that have the answers of several versions in one row, each with a time, a cost and scores of its own.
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

/** Gives the answer that a column is about, by the words that set that answer's name apart. */
function ownerFinder(answers: Path[]): (column: Path) => Path | undefined {
  const names = answers.map(wordsOf);
  const marks = names.map((words) => {
    const own = words.filter((word) => !names.every((other) => other.includes(word)));
    return own.length > 0 ? own : words;
  });
  return (column) => {
    const words = wordsOf(column);
    const fitting = answers.filter((_, at) => marks[at]?.every((word) => words.includes(word)));
    // "gpt-4o mini" holds "gpt-4o" too.
    return fitting.toSorted((a, b) => wordsOf(b).length - wordsOf(a).length)[0];
  };
}

/** Of some columns, the one about this answer: by its name, or else by their order. */
export function columnAbout(answer: Path | undefined, answers: Path[], columns: Path[]): Path | undefined {
  if (!answer || answers.length === 1) return columns.at(-1);
  const ownerOf = ownerFinder(answers);
  if (columns.some(ownerOf)) return columns.find((column) => ownerOf(column) === answer);
  return columns.length === answers.length ? columns[answers.indexOf(answer)] : undefined;
}

/** This answer's scores, and those that name no answer. They lose their version, so that one grader reads every run's. */
export function scoresAbout(answer: Path | undefined, answers: Path[], columns: Path[]) {
  const ownerOf = answers.length > 1 ? ownerFinder(answers) : () => undefined;
  return columns.flatMap((path) => {
    const [owner, name] = [ownerOf(path), pathName(path)];
    if (!owner) return { path, name };
    return owner === answer ? { path, name: withoutVersion(name)?.replace(/[\s_.:-]+$/, "") || name } : [];
  });
}
