import * as z from "zod/mini";
import { isObject, type JsonObject } from "../../model/json.ts";
import type { Json } from "../../model/trace.ts";
import type { SourceProps } from "../graders/CodeEditor.tsx";
import { loadEditor } from "../graders/load-editor.ts";
import "../graders/graders.css";
import { Field } from "../parts/Field.tsx";
import { DraftInput, NumberInput, readJson, writeJson } from "../parts/inputs.tsx";
import { onDemand } from "../parts/on-demand.tsx";
import type { FieldProps } from "../parts/TextField.tsx";

export function CountField({ label, hint, ...rest }: FieldProps<number>) {
  return (
    <Field label={label} hint={hint}>
      {(id) => <NumberInput {...rest} id={id} whole fault={(value) => value === 0 && "It must be at least 1."} />}
    </Field>
  );
}

export function readObject(text: string): JsonObject | undefined {
  const value = readJson(text);
  if (value !== undefined && !isObject(value)) throw new Error("It must be an object, in braces.");
  return value;
}

/** Reads JSON that must have a shape, which `example` shows. */
export function shapedAs<Value>(schema: z.ZodMiniType<Value>, example: string) {
  return (text: string) => {
    const result = z.safeParse(schema, readJson(text));
    if (!result.success) throw new Error(`It must look like ${example}.`);
    return result.data;
  };
}

export function JsonField<Value>({
  label,
  hint,
  ...rest
}: FieldProps<Value> & { read: (text: string) => Value | undefined }) {
  return (
    <Field label={label} hint={hint}>
      {(id) => <DraftInput {...rest} id={id} multiline mono write={(value) => writeJson(value as Json)} />}
    </Field>
  );
}

const Editor = onDemand<SourceProps>(
  async () => (await loadEditor()).SourceEditor,
  () => <div className="empty">Loading the editor…</div>,
);

export const SourceField = (props: SourceProps) => (
  <div className="code-editor short">
    <Editor {...props} />
  </div>
);
