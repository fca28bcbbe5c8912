import type { Source } from "../../review/calibration/sources.ts";
import { isVouchedFor } from "../../state/calibration-sources.ts";
import { editSetup } from "../../state/calibration.ts";
import { Checkbox, Field, FieldGroup } from "../parts/Field.tsx";
import { Term } from "../reference/Term.tsx";
import { CalibrationTag } from "./CalibrationTag.tsx";
import { CalibrationNote } from "./JudgeStates.tsx";
import { Spellings } from "./Spellings.tsx";
import { canTest, type Study } from "./use-study.ts";

const JUDGE_GROUPS = { grader: "Graders", column: "Columns" };

export function Setup({ study }: { study: Study }) {
  const { sources, judge, people, sorted } = study;
  const hasTraces = study.table.summaries.length > 0;
  const offered = sources.filter((source) => canTest(source, judge));
  const scores = offered.filter(({ isScore }) => isScore);
  const labels = offered.filter(({ isScore }) => !isScore);
  // A choice in one group clears the other, so that a score never votes among people.
  const choose = (group: Source[], source: Source, on: boolean) =>
    editSetup({ people: group.filter((one) => (one === source ? on : people.includes(one))).map(({ id }) => id) });
  const boxes = (group: Source[]) => (
    <div className="calibration-people">
      {group.map((source) => (
        <Checkbox
          key={source.id}
          label={source.kind === "labels" ? `Answers to “${source.name}”` : source.name}
          checked={people.includes(source)}
          onChange={(on) => choose(group, source, on)}
        />
      ))}
    </div>
  );
  const hint =
    people.length > 1
      ? "Where they differ, the commonest label counts. Leave out any column that a model filled in."
      : labels.some(({ kind }) => kind === "column")
        ? "Every column of labels is listed. Tick only those that people filled in, not another model's."
        : undefined;
  return (
    <section className="screen-section" aria-label="What to compare">
      <div className="screen-head">
        <h2>
          How far can this <Term name="judge" /> be trusted?
        </h2>
      </div>
      <div className="screen-columns">
        <div className="stack tight">
          <Field label="Judge">
            {(id) => (
              <select
                id={id}
                className="input"
                value={judge?.id ?? ""}
                onChange={({ target }) => editSetup({ judge: target.value })}
              >
                {!judge && <option value="">Choose a grader, or a column of verdicts</option>}
                {Object.entries(JUDGE_GROUPS).map(([group, label]) => {
                  const members = sources.filter(({ kind }) => kind === group);
                  return (
                    members.length > 0 && (
                      <optgroup key={group} label={label}>
                        {members.map((source) => (
                          <option key={source.id} value={source.id}>
                            {source.name}
                          </option>
                        ))}
                      </optgroup>
                    )
                  );
                })}
              </select>
            )}
          </Field>
          {judge?.grader &&
            (judge.grader.calibration ? (
              <CalibrationNote grader={judge.grader} />
            ) : (
              <span className="muted small">
                <CalibrationTag grader={judge.grader} /> No calibration kept yet.
              </span>
            ))}
        </div>
        <div className="stack tight">
          {(labels.length > 0 || scores.length === 0) && (
            <FieldGroup label="People's labels" hint={hint}>
              {boxes(labels)}
            </FieldGroup>
          )}
          {scores.length > 0 && (
            <FieldGroup
              label="The source's own score"
              hint="It can stand as the reference in place of people's labels."
            >
              {boxes(scores)}
            </FieldGroup>
          )}
          {!hasTraces && <span className="muted">This suite has no traces yet. Choose Add traces above.</span>}
          {hasTraces && sorted.labelled.length === 0 && (
            <span className="muted">
              {offered.length > 0 && people.length === 0
                ? "Tick what to set the judge against, or draw"
                : "No trace in view has a label that can count. Draw"}{" "}
              a random sample below.
            </span>
          )}
        </div>
      </div>
      <Vouch study={study} />
      <Spellings study={study} />
    </section>
  );
}

function Vouch({ study: { people, setup, table, sorted, complete } }: { study: Study }) {
  if (complete)
    return (
      <p className="muted small">
        Every row has a label. The figures hold for work like these rows: if they were picked for being hard, not for
        the rest.
      </p>
    );
  const ids = people.filter((source) => source.kind === "column" && !source.complete).map(({ id }) => id);
  if (ids.length === 0) return null;
  const runs = [...new Set(table.spans.map(({ run }) => run.row.createdAt))];
  const others = setup.atRandom?.filter(({ source, run }) => !ids.includes(source) || !runs.includes(run)) ?? [];
  const claims = ids.flatMap((source) => runs.map((run) => ({ source, run })));
  const unvouched = people.filter(
    ({ id }) => ids.includes(id) && !table.spans.every((span) => isVouchedFor(setup.atRandom, id, span)),
  );
  return (
    <>
      <Checkbox
        label="The labelled rows were chosen at random, or are all there are"
        hint="Leave this off if they were picked for being hard, doubtful or disputed."
        checked={unvouched.length === 0}
        onChange={(on) => editSetup({ atRandom: on ? [...others, ...claims] : others })}
      />
      {sorted.random && unvouched.length > 0 && (
        <p className="caution">
          Until you tick this, labels in {unvouched.map(({ name }) => `“${name}”`).join(", ")} are left out.
        </p>
      )}
    </>
  );
}
