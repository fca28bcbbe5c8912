import { sumBy } from "../../model/sum.ts";

/** Each line starts with " ", "-" or "+"; one with "\" says that the line above has no line end. */
export interface Hunk {
  /** Absent where the trace does not show where in the file the edit fell. */
  oldStart?: number;
  newStart?: number;
  lines: string[];
}

export interface FileChange {
  path: string;
  /** `written` is a whole file whose earlier text, if it had any, the trace does not show. */
  kind: "added" | "modified" | "deleted" | "written";
  renamedFrom?: string;
  /** The whole text, where it is known. An added file has no `before`, and a deleted one no `after`. */
  before?: string;
  after?: string;
  hunks: Hunk[];
  /** Why the hunks may not be the whole change to this file. */
  doubt?: string;
  /** The calls that changed it. */
  steps: number[];
}

/** A call that may have changed files in a way that the trace does not show. */
export interface Unseen {
  step: number;
  reason: string;
}

export interface Changes {
  /** A world's start and end state, a patch in the outcome, or the edit calls replayed. */
  source: "state" | "patch" | "calls";
  files: FileChange[];
  /** Empty where the source is a state or a patch, since those hold whatever a command did. */
  unseen: Unseen[];
  /** The whole text of each file as it was first seen, changed or not. */
  start: Map<string, string>;
  /** Likewise at the end. From a world's state this is the whole project. */
  end: Map<string, string>;
}

export const linesMarked = ({ hunks }: FileChange, mark: "+" | "-") =>
  hunks.flatMap(({ lines }) => lines.filter((line) => line.startsWith(mark)).map((line) => line.slice(1)));

/** Why these changes may not be all that happened, or undefined where they are. */
export function doubtOf({ unseen, files }: Pick<Changes, "unseen" | "files">): string | undefined {
  const doubted = files.find((file) => file.doubt);
  return unseen[0]?.reason ?? (doubted && `${doubted.path}: ${doubted.doubt}`);
}

export function lineCounts(files: FileChange[]) {
  const total = (mark: "+" | "-") => sumBy(files, (file) => linesMarked(file, mark).length);
  return { added: total("+"), removed: total("-") };
}
