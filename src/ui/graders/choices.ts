import { familyOf } from "../../model/grader.ts";
import { addAndOpen, usePanes } from "../grade/panes.ts";
import { KINDS, TYPES } from "./kinds.ts";
import { newGrader } from "./naming.ts";
import { NEW_IN_PYTHON } from "./python-starter.ts";

interface Choice {
  family: string;
  label: string;
  hint: string;
  /** Adds it to the suite's graders, or to one task's. */
  add: (task?: string) => void;
}

const OWN = "your own";

/** Every way to add a grader. */
export const GRADER_CHOICES: Choice[] = [
  ...TYPES.filter((type) => type !== "unsupported" && type !== "promptfoo").map((type) => ({
    family: type === "code" || type === "judge" || type === "human" ? OWN : familyOf({ type }),
    label: KINDS[type].label,
    hint: KINDS[type].hint,
    add: (task?: string) => addAndOpen(newGrader(type), task),
  })),
  {
    family: OWN,
    label: "Python",
    hint: "Any check, as def grade(trace, task).",
    add: (task) => addAndOpen(NEW_IN_PYTHON, task),
  },
  {
    family: OWN,
    label: "Describe a check",
    hint: "Say it in a sentence, and a model drafts the grader.",
    add: (task) => usePanes.setState({ describing: { task } }),
  },
];
