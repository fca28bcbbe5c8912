import { SIMULATED_MODEL } from "../../lessons/lesson.ts";
import { useLesson } from "../../state/lesson.ts";
import { sharedMaker } from "../../graders/judge/makers.ts";
import type { Judge } from "../../graders/judge/source.ts";
import { TEMPLATES } from "../../graders/judge/templates.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { ModelPicker } from "../connections/ModelPicker.tsx";
import { Checkbox, Field, FieldGroup } from "../parts/Field.tsx";
import { TextInput } from "../parts/inputs.tsx";
import { ListInput } from "../parts/ListInput.tsx";
import { Menu, MenuItem } from "../parts/Menu.tsx";
import { JudgeActions } from "./JudgeActions.tsx";
import { useAgentModels, useDefaultJudge } from "./use-models.ts";
import "./judges.css";

interface Props {
  judge: Judge;
  /** The task that it belongs to, if it is not the suite's. */
  task?: string;
  onChange: (judge: Judge) => void;
}

export function JudgeFields({ judge, task, onChange }: Props) {
  const simulated = useLesson()?.lesson.simulatedJudge ? SIMULATED_MODEL : "";
  const suggested = useDefaultJudge() || simulated;
  // The default is written with the first edit, so that merely opening the form changes no suite.
  const edit = (changes: Partial<Judge>) => onChange({ ...judge, model: judge.model || suggested, ...changes });
  const maker = sharedMaker(judge.model, useAgentModels());
  return (
    <>
      <Field label="Criterion" hint="One narrow question. Yes is a pass.">
        {(id) => (
          <TextInput
            id={id}
            multiline
            autoFocus={judge.criterion === ""}
            value={judge.criterion}
            onChange={(criterion) => edit({ criterion })}
          />
        )}
      </Field>
      {judge.criterion === "" && (
        <Menu wide trigger={<button className="button small">Start from a template</button>}>
          {TEMPLATES.map((template) => (
            <MenuItem key={template.name} hint={template.criterion} onSelect={() => edit(template)}>
              {template.name}
            </MenuItem>
          ))}
        </Menu>
      )}
      <FieldGroup label="Model">
        <ModelPicker value={judge.model} onChange={(model) => edit({ model })} />
        {suggested && !judge.model && (
          <button className="link small" onClick={() => edit({})}>
            Use {suggested}
          </button>
        )}
        {maker && (
          <span className="caution">
            The judge and the agent have the same maker ({maker}). Models tend to favour their own family.
          </span>
        )}
      </FieldGroup>
      <Sight judge={judge} edit={edit} />
      <Extras judge={judge} edit={edit} />
      <JudgeActions judge={judge} task={task} />
    </>
  );
}

interface PartProps {
  judge: Judge;
  edit: (changes: Partial<Judge>) => void;
}

function Sight({ judge, edit }: PartProps) {
  const answersOnly = judge.versus === "reference";
  return (
    <>
      <Field label="The judge sees">
        {(id) => (
          <select
            id={id}
            className="input"
            disabled={answersOnly}
            value={answersOnly ? "answer" : (judge.sees ?? "transcript")}
            onChange={({ target }) => edit({ sees: target.value === "answer" ? "answer" : undefined })}
          >
            <option value="transcript">The whole transcript</option>
            <option value="answer">The request and the answer</option>
          </select>
        )}
      </Field>
      <Checkbox
        label="And the task's expected value"
        checked={!!judge.withExpected}
        onChange={(on) => edit({ withExpected: on || undefined })}
      />
      <Checkbox
        label="And a reference text"
        checked={judge.referenceText !== undefined}
        onChange={(on) => edit({ referenceText: on ? "" : undefined })}
      />
      {judge.referenceText !== undefined && (
        <TextInput
          multiline
          label="Reference text"
          placeholder="A policy or a codebook, say"
          value={judge.referenceText}
          onChange={(referenceText) => edit({ referenceText })}
        />
      )}
    </>
  );
}

const orNone = <Item,>(items: Item[]) => (items.length > 0 ? items : undefined);

function Extras({ judge, edit }: PartProps) {
  const runs = useWorkspace((state) => state.runs).map(({ row }) => row.name);
  const { rubric, examples, versus, run } = judge;
  const compare = (value: string) =>
    edit(
      value.startsWith("run:")
        ? { versus: "run", run: value.slice("run:".length) }
        : { versus: value ? "reference" : undefined, run: undefined },
    );
  return (
    <details open={Boolean(rubric ?? examples ?? versus) || undefined}>
      <summary className="muted small">Rubric, examples and comparison</summary>
      <div className="stack more-settings">
        <FieldGroup label="Rubric" hint="Each criterion is asked by itself, and all must hold.">
          <ListInput
            noun="criterion"
            items={rubric ?? []}
            blank=""
            onChange={(items) => edit({ rubric: orNone(items) })}
          >
            {(item, onChange, label) => <TextInput multiline label={label} value={item} onChange={onChange} />}
          </ListInput>
        </FieldGroup>
        <FieldGroup label="Examples">
          <ListInput
            noun="example"
            items={examples ?? []}
            blank={{ text: "", pass: true }}
            onChange={(items) => edit({ examples: orNone(items) })}
          >
            {(item, onChange, label) => (
              <>
                <TextInput multiline label={label} value={item.text} onChange={(text) => onChange({ ...item, text })} />
                <Checkbox label="It should pass" checked={item.pass} onChange={(pass) => onChange({ ...item, pass })} />
                <TextInput
                  label={`Reason for ${label}`}
                  placeholder="Why"
                  value={item.reason ?? ""}
                  onChange={(reason) => onChange({ ...item, reason: reason || undefined })}
                />
              </>
            )}
          </ListInput>
        </FieldGroup>
        <Field label="Compare with" hint="Asked in both orders. A trace passes unless it is the worse of the two.">
          {(id) => (
            <select
              id={id}
              className="input"
              value={versus === "run" ? `run:${run}` : (versus ?? "")}
              onChange={({ target }) => compare(target.value)}
            >
              <option value="">Nothing</option>
              <option value="reference">The task's reference solution</option>
              {[...new Set(run ? [...runs, run] : runs)].map((name) => (
                <option key={name} value={`run:${name}`}>
                  The same task in “{name}”
                </option>
              ))}
            </select>
          )}
        </Field>
      </div>
    </details>
  );
}
