import type { Grader, GraderOf } from "../../model/grader.ts";
import type { JsonObject } from "../../model/json.ts";
import type { Json } from "../../model/trace.ts";
import { useResults } from "../../state/results.ts";
import { recordedScores } from "../../stats/recorded-scores.ts";
import { Checkbox, Field, FieldGroup } from "../parts/Field.tsx";
import { JsonInput, NumberInput, TextInput, type InputProps } from "../parts/inputs.tsx";
import { ListInput } from "../parts/ListInput.tsx";
import { ArgsInput } from "./ArgsInput.tsx";
import { CodeField } from "./CodeField.tsx";
import { FilesInput } from "./FilesInput.tsx";
import { KINDS, type FieldSpec } from "./kinds.ts";
import { NameInput, ToolInput } from "./NameInput.tsx";
import { argumentsOf, toolsOf, useVocabulary } from "./vocabulary.ts";

type Call = GraderOf<"tool-sequence">["calls"][number];

interface Props {
  grader: Grader;
  spec: FieldSpec;
  onChange: (grader: Grader) => void;
}

/** One field of a grader's form. The spec's control says which type its value has. */
export function GraderField({ grader, spec: [key, label, control, hint], onChange }: Props) {
  const vocabulary = useVocabulary();
  const settings: Record<string, unknown> = grader;
  const value = settings[key];
  const needed = key in KINDS[grader.type].blank && grader.type !== "budget";
  const store = (next: unknown) => onChange({ ...grader, [key]: next });
  const set = (next: string | boolean | unknown[]) => {
    const empty = next === false || (next !== true && next.length === 0);
    store(empty && !needed ? undefined : next);
  };
  const tools = toolsOf(grader);
  const argumentNames = { noun: "argument", names: argumentsOf(vocabulary, tools) };

  if (control === "flag") return <Checkbox label={label} hint={hint} checked={value === true} onChange={set} />;
  if (control === "code") return grader.type === "code" && <CodeField grader={grader} onChange={onChange} />;

  const group = groupFor();
  if (group) {
    return (
      <FieldGroup label={label} hint={hint}>
        {group}
      </FieldGroup>
    );
  }
  return (
    <Field label={label} hint={hint}>
      {inputFor}
    </Field>
  );

  function groupFor() {
    if (control === "args") return <ArgsInput tools={tools} value={value as JsonObject | undefined} onChange={store} />;
    if (control === "files") return <FilesInput value={(value ?? {}) as Record<string, string>} onChange={store} />;
    if (control === "calls") return <CallsInput value={value as Call[]} onChange={set} />;
    if (!["texts", "tests", "tools", "arguments"].includes(control)) return undefined;
    return (
      <ListInput noun={control.slice(0, -1)} items={(value ?? []) as string[]} blank="" onChange={set}>
        {(item, setItem, itemLabel) => {
          const props = { label: itemLabel, value: item, onChange: setItem };
          if (control === "arguments") return <NameInput {...props} {...argumentNames} />;
          return control === "tools" ? <ToolInput {...props} /> : <TextInput {...props} />;
        }}
      </ListInput>
    );
  }

  function inputFor(id: string) {
    const text = { id, value: String((value as string | number | undefined) ?? ""), onChange: set };
    switch (control) {
      case "tool":
        return <ToolInput {...text} />;
      case "argument":
        return <NameInput {...text} {...argumentNames} />;
      case "score":
        return <ScoreInput {...text} />;
      case "json":
        return <JsonInput id={id} placeholder="{ }" value={value as Json | undefined} onChange={store} />;
      case "order":
        return (
          <select
            id={id}
            className="input"
            value={text.value || "in-order"}
            onChange={(event) => set(event.target.value)}
          >
            <option value="in-order">In this order, with extra calls allowed</option>
            <option value="any-order">In any order, with extra calls allowed</option>
            <option value="exact">Exactly these calls</option>
          </select>
        );
      case "number":
      case "amount":
      case "whole":
        return (
          <NumberInput
            id={id}
            whole={control === "whole"}
            signed={control === "number"}
            fault={(next) => needed && next === undefined && "Enter a number."}
            value={value as number | undefined}
            onChange={store}
          />
        );
      default:
        return <TextInput {...text} multiline={control === "longText"} mono={control === "pattern"} />;
    }
  }
}

function ScoreInput(props: InputProps<string>) {
  const summaries = useResults(({ table }) => table.summaries);
  return <NameInput {...props} noun="score" names={recordedScores(summaries).map(({ name }) => name)} />;
}

function CallsInput({ value, onChange }: InputProps<Call[]>) {
  return (
    <ListInput<Call> noun="call" items={value} blank={{ tool: "" }} onChange={onChange}>
      {(call, set, label) => (
        <>
          <ToolInput label={`Tool of ${label}`} value={call.tool} onChange={(tool) => set({ ...call, tool })} />
          <div className="field nested">
            <ArgsInput tools={[call.tool]} value={call.args} onChange={(args) => set({ ...call, args })} />
          </div>
        </>
      )}
    </ListInput>
  );
}
