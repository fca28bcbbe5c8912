import { useMemo, useState } from "react";
import { FAIL, PASS } from "../../model/label.ts";
import { sumBy } from "../../model/sum.ts";
import { count, listed } from "../../model/words.ts";
import { isVerdict } from "../../review/calibration/figures.ts";
import { spellerOf, type Source } from "../../review/calibration/sources.ts";
import { meaningOf } from "../../review/labels-merge.ts";
import { editSetup } from "../../state/calibration.ts";
import type { Study } from "./use-study.ts";

/** No value is blank, so this cannot be one. */
const LEFT_OUT = "";

function tallyValues(source: Source) {
  const counts = new Map<string, number>();
  for (const { value } of source.said()) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
}

/** Every value that the chosen sources hold, and what it counts as. */
export function Spellings({ study: { judge, people, setup, spellings } }: { study: Study }) {
  const [chosenOpen, setOpen] = useState<boolean>();
  const tallies = useMemo(
    () => (judge ? [...people, judge] : people).map((source) => ({ source, values: tallyValues(source) })),
    [judge, people],
  );
  if (people.length === 0) return null;

  const entries = tallies.flatMap(({ source, values }) => {
    const spell = spellerOf(source, spellings);
    return values.map(([value, times]) => ({ source, value, times, as: spell(value) }));
  });
  const classesOf = (ofJudge: boolean) =>
    new Set(entries.filter(({ source }) => (source === judge) === ofJudge).map(({ as }) => as));
  const [judges, peoples] = [classesOf(true), classesOf(false)];
  const oneSided = [
    ...new Set(entries.flatMap(({ as }) => (as === undefined || (judges.has(as) && peoples.has(as)) ? [] : as))),
  ];
  // Each side having a label of its own suggests that they are one label, spelt in two ways.
  const mayBeSpelling = [judges, peoples].every((side) => oneSided.some((name) => side.has(name)));

  const leftOut = sumBy(entries, ({ as, times }) => (as === undefined ? times : 0));
  const classes = [...new Set(["pass", "fail", ...entries.map(({ value, as = value }) => as)])];

  // Unless one side gives verdicts or a score, "1" and "0" may be any classes.
  const givesVerdicts = judge?.kind === "grader" || entries.some(({ source, as }) => source.isScore || isVerdict(as));
  const guesses = (givesVerdicts ? entries : []).flatMap(({ source, value, as }) => {
    const meaning = as !== undefined && oneSided.includes(as) && meaningOf(as, new Map());
    return (meaning === PASS || meaning === FAIL) && meaning !== as ? { source: source.id, value, as: meaning } : [];
  });

  const open = chosenOpen ?? (mayBeSpelling || guesses.length > 0);

  function respell(changes: typeof spellings) {
    const isChanged = (old: (typeof spellings)[number]) =>
      changes.some(({ source, value }) => source === old.source && value === old.value);
    editSetup({ spellings: [...(setup.spellings ?? []).filter((old) => !isChanged(old)), ...changes] });
  }

  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="muted small">
        Spelling of labels
        {leftOut > 0 && <span className="muted"> · {count(leftOut)} left out</span>}
        {judges.size > 0 && peoples.size > 0 && oneSided.length > 0 && (
          <span className="caution"> Only one side uses {oneSided.map((name) => `“${name}”`).join(", ")}.</span>
        )}
      </summary>
      {mayBeSpelling && (
        <p className="caution">
          These count as disagreements. If two labels mean the same, set one to count as the other.
        </p>
      )}
      {guesses.length > 0 && (
        <p className="calibration-guess">
          <button className="button small" onClick={() => respell(guesses)}>
            Count {listed([...new Set(guesses.map(({ value, as }) => `“${value}” as ${as}`))])}
          </button>
        </p>
      )}
      {open && (
        <table className="figure-table calibration-spellings">
          <thead>
            <tr>
              <th>From</th>
              <th>Written as</th>
              <th>Times</th>
              <th>Counts as</th>
            </tr>
          </thead>
          <tbody>
            {entries.map(({ source, value, times, as = LEFT_OUT }) => (
              <tr key={JSON.stringify([source.id, value])}>
                <td className="muted">{source.name}</td>
                <th scope="row">{value}</th>
                <td>{count(times)}</td>
                <td>
                  <select
                    className="input"
                    aria-label={`“${value}” in ${source.name} counts as`}
                    value={as}
                    onChange={({ target }) =>
                      respell([{ source: source.id, value, as: target.value === LEFT_OUT ? undefined : target.value }])
                    }
                  >
                    {[...new Set([...classes, value])].map((name) => (
                      <option key={name} value={name}>
                        {name}
                      </option>
                    ))}
                    <option value={LEFT_OUT}>(leave out)</option>
                  </select>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </details>
  );
}
