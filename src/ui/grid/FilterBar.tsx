import { STATUSES } from "../../model/verdict.ts";
import { count } from "../../model/words.ts";
import { useFiltered } from "../../state/filter.ts";
import { prepareSearch, useResults } from "../../state/results.ts";
import { NO_FILTER, setView, useView, type View } from "../../state/route.ts";
import { cellName } from "../../state/table.ts";
import { useVocabulary } from "../graders/vocabulary.ts";
import { moveFocus } from "../keys/focus.ts";
import { pickedRows } from "../../state/picks.ts";

/** A new filter selects its first match. */
export const filterBy = (changes: View) => setView({ ...changes, trace: undefined });

export function FilterBar() {
  const view = useView();
  const table = useResults((state) => state.table);
  const { visible, searching } = useFiltered();
  const { tools } = useVocabulary();
  const column = table.columns.find(({ name }) => name === view.grader);
  const { counts } = column ?? table.overall;
  const picked = pickedRows(table, view) && view.picked;
  const filtered = picked || view.verdict || view.tool || view.role || view.text || view.changed;
  const graded = useResults(({ phase }) => phase === "done") && table.columns.length > 0;
  // Under a filter on the trace's own verdict, the count would say nothing.
  const countsPasses = filtered && graded && !searching && visible.length > 0 && (!view.verdict || column);
  const passed = countsPasses
    ? visible.filter((row) => cellName(table.overall.cells[row]) === "pass").length
    : undefined;
  return (
    <div className="pane-bar stack tight">
      <div className="row wrap filters">
        <input
          className="input"
          type="search"
          aria-label="Search traces"
          placeholder="Search"
          value={view.text ?? ""}
          onFocus={prepareSearch}
          onKeyDown={({ key, nativeEvent }) => {
            const leaves = key === "Enter" || key === "ArrowDown" || (key === "Escape" && !view.text);
            if (leaves && !nativeEvent.isComposing) moveFocus("[role=grid]");
          }}
          onChange={(event) => filterBy({ text: event.target.value })}
        />
        <Choice
          label="Filter by verdict"
          any="Verdict"
          value={view.verdict}
          options={STATUSES.map((status) => [status, `${status} (${count(counts[status])})`])}
          onChange={(verdict) => filterBy({ verdict })}
        />
        <Choice
          label="Filter by grader"
          any="Grader"
          value={column?.name}
          options={[...new Set(table.columns.map(({ name }) => name))].map((name) => [name, name])}
          onChange={(grader) => filterBy({ grader, verdict: view.verdict ?? (grader ? "fail" : undefined) })}
        />
        <Choice
          label="Filter by tool"
          any="Tool"
          value={view.tool}
          options={[...tools.keys()].map((name) => [name, name])}
          onChange={(tool) => filterBy({ tool })}
        />
      </div>
      {filtered && (
        <div className="row small muted">
          {searching ? "Searching…" : `Showing ${count(visible.length)} of ${count(table.summaries.length)}`}
          {view.verdict && column && `: ${view.verdict} under “${column.name}”`}
          {picked && `: ${picked}`}
          {view.role && `: where ${view.role} failed`}
          {view.changed && ": those that the last edit changed"}
          {passed !== undefined && `; ${count(passed)} of these passed`}
          <button className="link" onClick={() => setView(NO_FILTER)}>
            Clear filters
          </button>
        </div>
      )}
    </div>
  );
}

interface ChoiceProps<Value> {
  label: string;
  any: string;
  value: Value | undefined;
  options: [Value, string][];
  onChange: (value: Value | undefined) => void;
}

function Choice<Value extends string>({ label, any, value, options, onChange }: ChoiceProps<Value>) {
  return (
    <select
      className="input"
      aria-label={label}
      data-set={value !== undefined}
      value={value ?? ""}
      onChange={(event) => onChange(options.find(([option]) => option === event.target.value)?.[0])}
    >
      <option value="">{value === undefined ? any : "Any"}</option>
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}
