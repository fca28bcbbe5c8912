import { useState } from "react";
import { useWorkspace } from "../../state/workspace.ts";

const choices = new Map<string, unknown>();

/** `useState` for a choice about the open suite, which outlasts a visit to another screen or suite. */
export function useSuiteChoice<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const key = useWorkspace(({ id }) => `${id} ${name}`);
  const [value, setValue] = useState((choices.get(key) as Value | undefined) ?? initial);
  return [value, (next) => (choices.set(key, next), setValue(next))];
}
