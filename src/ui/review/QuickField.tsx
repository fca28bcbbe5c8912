import { useEffect, useId, useRef, type KeyboardEvent } from "react";
import { advance } from "../../state/queue.ts";
import { useDraft } from "./use-draft.ts";
import { useKeys } from "../keys/use-keys.ts";

interface Props {
  label: string;
  shortcut: string;
  value: string;
  placeholder?: string;
  options?: string[];
  onSave: (text: string) => void;
}

/** A field that one key enters. Leaving it gives the keys back to the queue. */
export function QuickField({ label, shortcut, value, placeholder, options, onSave }: Props) {
  const id = useId();
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  useKeys({ [shortcut]: () => field.current?.focus() });
  const draft = useDraft(onSave);
  useEffect(() => {
    if (field.current && field.current !== document.activeElement) field.current.value = value;
  }, [value]);
  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || event.shiftKey || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    field.current?.blur();
    if (event.ctrlKey || event.metaKey) advance();
  }
  const Tag = options ? "input" : "textarea";
  return (
    <div className="field">
      <div className="row">
        <label htmlFor={id}>{label}</label>
        <kbd aria-hidden>{shortcut.toUpperCase()}</kbd>
      </div>
      <Tag
        ref={field}
        id={id}
        className="input"
        list={options && `${id}-options`}
        placeholder={placeholder}
        defaultValue={value}
        onKeyDown={onKeyDown}
        onChange={({ target }) => draft.set(target.value)}
        onBlur={draft.save}
      />
      <datalist id={`${id}-options`}>
        {options?.map((option) => (
          <option key={option} value={option} />
        ))}
      </datalist>
    </div>
  );
}
