import { useId } from "react";
import { SIMULATED_MODEL } from "../../lessons/lesson.ts";
import { PROVIDERS } from "../../providers/connection.ts";
import { parseModel } from "../../providers/model.ts";
import { connectedModels, useConnections } from "../../state/connections.ts";
import type { InputProps } from "../parts/inputs.tsx";
import { openConnections } from "./open.ts";

/** Offers the connected models, and takes any other name too: a suite may be written before a key is at hand. */
export function ModelPicker({ id, label, placeholder = "provider/name", value, onChange }: InputProps<string>) {
  const connections = useConnections((state) => state.connections);
  const listId = useId();

  const meant = parseModel(value)
    ? undefined
    : connectedModels(connections).find((model) => model.endsWith(`/${value}`));

  function remark() {
    if (value === SIMULATED_MODEL) return "Simulated: it judges only inside its lesson, and calls no model.";
    const parsed = parseModel(value);
    if (!parsed) return value && "Write a model as provider/name.";
    const { label } = PROVIDERS[parsed.provider];
    const models = connections[parsed.provider]?.models;
    if (!models) return `${label} is not connected.`;
    return !models.includes(parsed.name) && `${label} does not list this model.`;
  }

  return (
    <div className="stack tight grow">
      <div className="row wrap">
        <input
          id={id}
          className="input mono roomy"
          aria-label={label ?? (id ? undefined : "Model")}
          list={listId}
          placeholder={placeholder}
          spellCheck={false}
          autoComplete="off"
          value={value}
          onChange={(event) => onChange(event.target.value.trim())}
        />
        <button type="button" className="button" onClick={openConnections}>
          Connections
        </button>
      </div>
      <datalist id={listId}>
        {connectedModels(connections).map((model) => (
          <option key={model} value={model} />
        ))}
      </datalist>
      {remark() && (
        <span className="muted small">
          {remark()}{" "}
          {meant && (
            <button type="button" className="link" onClick={() => onChange(meant)}>
              Use {meant}
            </button>
          )}
        </span>
      )}
    </div>
  );
}
