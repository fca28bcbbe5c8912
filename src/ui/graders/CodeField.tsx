import type { GraderOf } from "../../model/grader.ts";
import { useResults } from "../../state/results.ts";
import { Field } from "../parts/Field.tsx";
import { onDemand } from "../parts/on-demand.tsx";
import { KINDS } from "./kinds.ts";
import { loadEditor } from "./load-editor.ts";
import { NEW_IN_PYTHON } from "./python-starter.ts";

export interface CodeProps {
  grader: GraderOf<"code">;
  onChange: (source: string) => void;
}

const Loading = () => <div className="empty">Loading the editor…</div>;
const CodeEditor = onDemand<CodeProps & { errorLine?: number }>(async () => (await loadEditor()).CodeEditor, Loading);

const TYPESCRIPT_REFERENCE = `export default (trace, task) => …
  // returns true, false or { pass, reason, score, steps }

trace.answer       // the agent's last text
trace.toolCalls    // [{ name, args, result, error }]
trace.steps        // messages, reasoning and calls
task.expected      // the task's expected value

check(trace, { type: "tool-called", tool: "search" })
unscored("why")    // when the evidence is missing
console.log(…)     // prints beside the trace`;

const PYTHON_REFERENCE = `def grade(trace, task): …
  # returns True, False or a dict of
  # "pass", "reason", "score", "steps"

trace.answer       # the agent's last text
trace.tool_calls   # .name .args .result .error
trace.steps        # messages, reasoning, calls
task.expected      # the task's expected value

check(trace, type="tool-called", tool="search")
unscored("why")    # when evidence is missing
print(…)           # prints beside the trace`;

const LANGUAGES = {
  typescript: { label: "TypeScript", starter: KINDS.code.blank.source, reference: TYPESCRIPT_REFERENCE },
  python: { label: "Python", starter: NEW_IN_PYTHON.source, reference: PYTHON_REFERENCE },
};

type Code = GraderOf<"code">;

/** Code that the user wrote is kept, to be translated. */
function inLanguage(grader: Code, language: Code["language"]): Code {
  const untouched = grader.source.trim() === "" || grader.source === LANGUAGES[grader.language].starter;
  return { ...grader, language, source: untouched ? LANGUAGES[language].starter : grader.source };
}

export function CodeField({ grader, onChange }: { grader: Code; onChange: (grader: Code) => void }) {
  const verdict = useResults(({ focus }) => focus?.columns.find((column) => column.grader === grader)?.verdicts?.[0]);
  const fault = verdict?.status === "error" ? verdict : undefined;
  return (
    <div className="stack tight">
      <Field label="Language">
        {(id) => (
          <select
            id={id}
            className="input"
            value={grader.language}
            onChange={({ target }) => onChange(inLanguage(grader, target.value as Code["language"]))}
          >
            {Object.entries(LANGUAGES).map(([language, { label }]) => (
              <option key={language} value={language}>
                {label}
              </option>
            ))}
          </select>
        )}
      </Field>
      <div className="code-editor">
        <CodeEditor grader={grader} onChange={(source) => onChange({ ...grader, source })} errorLine={fault?.line} />
      </div>
      {fault && (
        <p className="caution">
          {fault.line !== undefined && `Line ${fault.line}: `}
          {fault.reason}
        </p>
      )}
      <details>
        <summary className="muted small">What code can use</summary>
        <pre className="code-block" tabIndex={0}>
          {LANGUAGES[grader.language].reference}
        </pre>
      </details>
    </div>
  );
}
