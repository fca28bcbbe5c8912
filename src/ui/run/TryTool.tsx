import { useState } from "react";
import { TrialWorld } from "../../agents/trial-world.ts";
import { isObject, parseJson } from "../../model/json.ts";
import { messageOf } from "../../model/words.ts";
import { createWorldHost } from "../../sandbox/world-host.ts";
import { useWorkspace, workspace } from "../../state/workspace.ts";
import { Field } from "../parts/Field.tsx";
import { TextInput } from "../parts/inputs.tsx";
import { LongText } from "../parts/LongText.tsx";

const shown = (value: unknown) => JSON.stringify(value) ?? "nothing";

/** What an agent would get from the call, and what it would change. */
async function tryCall(name: string, text: string): Promise<string> {
  const args = parseJson(text.trim() || "{}");
  if (!isObject(args)) return "The arguments must be a JSON object.";
  const host = createWorldHost();
  try {
    const world = new TrialWorld(workspace().suite, { id: "" }, 0, host);
    const result = await world.call({ id: "", name, args });
    const { changes = [] } = world.record();
    const lines = changes.map(({ path, before, after }) => `${path}: ${shown(before)} → ${shown(after)}`);
    return `${result.text}\n\n${lines.join("\n") || "The state did not change."}`;
  } catch (cause) {
    return messageOf(cause);
  } finally {
    host.close();
  }
}

export function TryTool({ name }: { name: string }) {
  const approved = useWorkspace((state) => state.codeApproved);
  const [args, setArgs] = useState("");
  const [result, setResult] = useState<string>();
  return (
    <>
      <Field label="Try it with these arguments" hint="On a copy of the starting state.">
        {(id) => (
          <div className="row">
            <TextInput id={id} mono placeholder="{}" value={args} onChange={setArgs} />
            <button className="button" disabled={!approved} onClick={() => void tryCall(name, args).then(setResult)}>
              Try
            </button>
          </div>
        )}
      </Field>
      {result !== undefined && (
        <div className="code-block" tabIndex={0} role="status" aria-label="The tool's result">
          <LongText text={result} first={3000} />
        </div>
      )}
    </>
  );
}
