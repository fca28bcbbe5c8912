import { FAIL, PASS } from "../../model/label.ts";
import { clip } from "../../model/words.ts";
import type { PlacedLabel, Standard } from "../../state/analysis-outcomes.ts";
import { someColumnDecides, type Table } from "../../state/table.ts";
import { recordedScores } from "../../stats/recorded-scores.ts";
import { graderFor } from "../graders/score-grader.ts";
import { NumberInput } from "../parts/inputs.tsx";

/** The suite's verdict comes first, unless it has given none. */
export function standardsFor(table: Table, labels: PlacedLabel[]): [Standard, ...Standard[]] {
  const questions = new Set(labels.filter(({ value }) => value === PASS || value === FAIL).map((one) => one.question));
  const [first, ...rest] = [
    ...[...questions].map((question): Standard => ({ by: "people", question })),
    ...recordedScores(table.summaries, table.hidden)
      .map(graderFor)
      .flatMap((grader): Standard[] =>
        grader.type === "recorded" ? [{ by: "score", score: grader.score, min: grader.min }] : [],
      ),
  ];
  if (!first) return [{ by: "suite" }];
  return someColumnDecides(table) ? [{ by: "suite" }, first, ...rest] : [first, ...rest, { by: "suite" }];
}

export function nameOf(standard: Standard) {
  if (standard.by === "suite") return "The suite's verdict";
  return standard.by === "people" ? `People: ${standard.question}` : `Recorded ${standard.score}`;
}

interface Props {
  standards: Standard[];
  value: Standard;
  onChange: (standard: Standard | undefined) => void;
}

export function StandardPicker({ standards, value, onChange }: Props) {
  const names = standards.map(nameOf);
  return (
    <div className="row wrap analysis-standard">
      <label className="row">
        Pass or fail by
        <select
          className="input"
          value={nameOf(value)}
          onChange={({ target }) => onChange(standards[target.selectedIndex])}
        >
          {names.map((name) => (
            <option key={name} value={name}>
              {clip(name, 40)}
            </option>
          ))}
        </select>
      </label>
      {value.by === "score" && (
        <label className="row" key={value.score}>
          Passes from
          <NumberInput signed value={value.min} onChange={(min) => min !== undefined && onChange({ ...value, min })} />
        </label>
      )}
    </div>
  );
}
