// Inputs for values that are not plain text. Each keeps what is typed, and passes a value on only when it is valid.
import { useId, useState } from "react";
import { checkNesting } from "../../formats/nesting.ts";
import { parseJson } from "../../model/json.ts";
import type { Json } from "../../model/trace.ts";
import { messageOf } from "../../model/words.ts";

export interface InputProps<Value> {
  id?: string;
  label?: string;
  placeholder?: string;
  value: Value;
  onChange: (value: Value) => void;
}

export function TextInput({
  label,
  value,
  onChange,
  multiline,
  mono,
  ...rest
}: InputProps<string> & { multiline?: boolean; mono?: boolean; autoFocus?: boolean }) {
  const Tag = multiline ? "textarea" : "input";
  return (
    <Tag
      {...rest}
      className={mono ? "input mono" : "input"}
      aria-label={label}
      spellCheck={false}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

interface DraftProps<Value> extends InputProps<Value> {
  /** Throws where the text is no valid value. */
  read: (text: string) => Value;
  write: (value: Value) => string;
  multiline?: boolean;
  mono?: boolean;
}

export function DraftInput<Value>({
  label,
  value,
  onChange,
  read,
  write,
  multiline,
  mono,
  ...rest
}: DraftProps<Value>) {
  const written = write(value);
  // A draft stands only for the value that it was typed over, so a change from elsewhere replaces it.
  const [draft, setDraft] = useState<{ text: string; over: string; fault?: string }>();
  const current = draft?.over === written ? draft : undefined;
  const faultId = useId();
  const Tag = multiline ? "textarea" : "input";

  function type(text: string) {
    try {
      const next = read(text);
      setDraft({ text, over: write(next) });
      if (write(next) !== written) onChange(next);
    } catch (cause) {
      setDraft({ text, over: written, fault: messageOf(cause) });
    }
  }

  return (
    <div className="stack tight grow">
      <Tag
        {...rest}
        className={mono ? "input mono" : "input"}
        aria-label={label}
        aria-invalid={current?.fault !== undefined}
        aria-describedby={faultId}
        spellCheck={false}
        value={current?.text ?? written}
        onChange={(event) => type(event.target.value)}
      />
      <span id={faultId} className="caution" hidden={!current?.fault}>
        {current?.fault} The last valid value is still in use.
      </span>
    </div>
  );
}

interface NumberRules {
  whole?: boolean;
  signed?: boolean;
  /** Returns what is wrong with a number, or with none, if anything is. */
  fault?: (value: number | undefined) => string | false;
}

export function NumberInput({ whole, signed, fault, ...rest }: InputProps<number | undefined> & NumberRules) {
  function read(text: string) {
    const value = text.trim() === "" ? undefined : Number(text.replace(/,(?=\d{3}\b)/g, ""));
    if (value !== undefined) {
      if (!Number.isFinite(value) || /^\s*-?0,/.test(text)) throw new Error("Enter a number, such as 2.5.");
      if (whole && !Number.isSafeInteger(value)) throw new Error("Enter a whole number.");
      if (!signed && value < 0) throw new Error("It cannot be negative.");
    }
    const wrong = fault?.(value);
    if (wrong) throw new Error(wrong);
    return value;
  }
  return <DraftInput {...rest} read={read} write={(value) => String(value ?? "")} />;
}

export function readJson(text: string): Json | undefined {
  if (text.trim() === "") return undefined;
  const value = parseJson(text);
  if (value === undefined) throw new Error("This is not valid JSON yet. Text needs double quotes.");
  checkNesting(value, "The value");
  return value;
}

export const writeJson = (value: Json | undefined) => JSON.stringify(value, null, 2) ?? "";

export const JsonInput = (props: InputProps<Json | undefined>) => (
  <DraftInput {...props} read={readJson} write={writeJson} multiline mono />
);
