import { callsExpected } from "../../graders/match/expected-calls.ts";
import type { Json } from "../../model/trace.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { addAndOpen } from "../grade/panes.ts";
import { withSuggestedName } from "../graders/naming.ts";
import { useVocabulary } from "../graders/vocabulary.ts";

/** Tools that by their names change nothing. It is a first guess, which the grader's form shows. */
const HARMLESS = /^(?:get|list|search|find|read|look_?up|calculate|think|transfer_to_human)(?![a-z])/;

/** Offers the grader for a task whose expected value lists calls, until the suite has one. */
export function CompareCalls({ expected }: { expected: Json | undefined }) {
  const { tools } = useVocabulary();
  const added = useWorkspace(({ suite }) => suite.graders.some(({ type }) => type === "expected-calls"));
  const calls = callsExpected(expected);
  if (added || !calls || tools.size === 0) return null;
  const add = () => {
    const ignore = [...new Set([...tools.keys(), ...calls.map(({ tool }) => tool)])].filter((tool) =>
      HARMLESS.test(tool),
    );
    addAndOpen(withSuggestedName({ name: "", type: "expected-calls", ...(ignore.length > 0 && { ignore }) }));
  };
  return (
    <button className="link small" onClick={add}>
      Grade against the expected calls
    </button>
  );
}
