import { ArrowDown, ArrowUp, Copy, Trash2 } from "lucide-react";
import { useEffect, useRef } from "react";
import { graderProblem } from "../../graders/problem.ts";
import { FAMILIES, familyOf, isRequired, type Family, type Grader } from "../../model/grader.ts";
import { deleteGrader, gradersOf, moveGrader, updateGrader, type GraderPlace } from "../../state/edits.ts";
import { unusedName } from "../../model/words.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { addAndOpen, openGrader } from "../grade/panes.ts";
import { Checkbox, Field } from "../parts/Field.tsx";
import { IconButton } from "../parts/IconButton.tsx";
import { NumberInput, TextInput } from "../parts/inputs.tsx";
import { onDemand } from "../parts/on-demand.tsx";
import { GraderField } from "./GraderField.tsx";
import { KINDS, type FieldSpec } from "./kinds.ts";
import { hasSuggestedName, suggestedName } from "./naming.ts";
import { NameInput } from "./NameInput.tsx";
import { useVocabulary } from "./vocabulary.ts";
import { TextField } from "../parts/TextField.tsx";

const JudgeFields = onDemand(async () => (await import("../judges/JudgeFields.tsx")).JudgeFields);

export function GraderForm({ grader, place }: { grader: Grader; place: GraderPlace }) {
  const suite = useWorkspace((state) => state.suite);
  const { hint, fields, more = [] } = KINDS[grader.type];
  const others = gradersOf(suite, place.task).flatMap(({ name }, position) =>
    position === place.position ? [] : name,
  );
  const { roles } = useVocabulary();
  const problem = graderProblem(grader);
  const form = useRef<HTMLDivElement>(null);
  useEffect(() => {
    form.current?.parentElement?.scrollIntoView({ block: "nearest" });
    // A new grader's first field is still empty, and is what the user came for.
    const first = form.current?.querySelector<HTMLInputElement>(".input");
    if (first?.value === "") first.focus();
  }, []);

  const edit = (changes: Partial<Pick<Grader, "name" | "description" | "required" | "weight" | "role" | "family">>) =>
    updateGrader(place, { ...grader, ...changes });
  const editSettings = (next: Grader) =>
    updateGrader(place, hasSuggestedName(grader) ? { ...next, name: unusedName(suggestedName(next), others) } : next);
  const move = (by: number) => openGrader(moveGrader(place, place.position + by));
  const field = (spec: FieldSpec) => <GraderField key={spec[0]} grader={grader} spec={spec} onChange={editSettings} />;

  return (
    <div ref={form} className="grader-form stack">
      <p className="muted small">{hint}</p>
      <div className={grader.type === "budget" ? "field-grid" : "stack"}>
        {fields.map(field)}
        {grader.type === "judge" && <JudgeFields judge={grader} task={place.task} onChange={editSettings} />}
      </div>
      {(roles.length > 1 || grader.role !== undefined) && (
        <Field label="Agent" hint="Leave empty to grade all agents together.">
          {(id) => (
            <NameInput
              id={id}
              noun="agent"
              names={roles}
              value={grader.role ?? ""}
              onChange={(role) => edit({ role: role || undefined })}
            />
          )}
        </Field>
      )}
      {problem && <p className="caution">{problem}</p>}
      <Field label="Name">
        {(id) => (
          <>
            <TextInput id={id} value={grader.name} onChange={(name) => edit({ name })} />
            {others.includes(grader.name) && <span className="caution">Another grader has this name.</span>}
          </>
        )}
      </Field>
      <details>
        <summary className="muted small">More settings</summary>
        <div className="stack more-settings">
          {more.map(field)}
          <Checkbox
            label="Required"
            hint="Otherwise it is advisory: its verdicts show, but do not decide whether a trace passes."
            checked={isRequired(grader)}
            onChange={(required) => edit({ required: required && undefined })}
          />
          <Field label="Family" hint="Results break down by it, and a safety grader's fail always blocks the gate.">
            {(id) => (
              <select
                id={id}
                className="input"
                value={familyOf(grader)}
                onChange={(event) => edit({ family: event.target.value as Family })}
              >
                {FAMILIES.map((family) => (
                  <option key={family}>{family}</option>
                ))}
              </select>
            )}
          </Field>
          <Field label="Weight" hint="Its share of the partial credit shown beside each trace.">
            {(id) => <NumberInput id={id} value={grader.weight} onChange={(weight) => edit({ weight })} />}
          </Field>
          <TextField label="Description" value={grader.description} onChange={(description) => edit({ description })} />
        </div>
      </details>
      <div className="row">
        <button className="button quiet small" onClick={() => addAndOpen(grader, place.task)}>
          <Copy /> Duplicate
        </button>
        <button className="button quiet small" onClick={() => (openGrader(undefined), deleteGrader(place))}>
          <Trash2 /> Delete
        </button>
        <span className="grow" />
        {place.position > 0 && <IconButton icon={ArrowUp} label="Move up" onClick={() => move(-1)} />}
        {place.position < others.length && <IconButton icon={ArrowDown} label="Move down" onClick={() => move(1)} />}
      </div>
    </div>
  );
}
