import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { worldSchema, type World, type WorldTool } from "../../model/world.ts";
import { Field } from "../parts/Field.tsx";
import { IconButton } from "../parts/IconButton.tsx";
import { DraftInput, NumberInput } from "../parts/inputs.tsx";
import { Term } from "../reference/Term.tsx";
import { currentTools, deleteFrom, editWorld } from "./edits.ts";
import { JsonField, readObject } from "./fields.tsx";
import { TOOL_SOURCE } from "./starters.ts";
import { ToolForm } from "./ToolForm.tsx";
import { TextField } from "../parts/TextField.tsx";

const NO_WORLD: World = { tools: [] };

const saveTools = (tools: WorldTool[], note: string) => editWorld({ tools }, note, note);

function readMoment(text: string) {
  const { success, data } = worldSchema.shape.now.safeParse(text.trim() || undefined);
  if (!success) throw new Error("Write a moment such as 2025-01-01T12:00:00Z.");
  return data;
}

export function WorldEditor({ world = NO_WORLD }: { world?: World }) {
  const { tools } = world;
  const [open, setOpen] = useState<number>();

  function add() {
    let number = tools.length + 1;
    while (tools.some(({ name }) => name === `tool_${number}`)) number++;
    const parameters = { type: "object", properties: {} };
    saveTools([...tools, { name: `tool_${number}`, parameters, source: TOOL_SOURCE }], "Added a tool");
    setOpen(tools.length);
  }

  return (
    <section className="screen-section" aria-label="World">
      <div className="row spread">
        <h3>
          <Term name="world">World</Term>
        </h3>
        <button className="button" onClick={add}>
          <Plus /> Add tool
        </button>
      </div>
      <ul className="card divided plain-list">
        {tools.length === 0 && <li className="muted">No tools, so agents answer in words alone.</li>}
        {tools.map((tool, position) => (
          <li key={`${position} ${tools.length}`} className="stack">
            <div className="row">
              <span className="grow clip">
                <span className="mono">{tool.name}</span> <span className="muted">{tool.description}</span>
              </span>
              {tool.fail && <span className="tag">set to fail</span>}
              <IconButton
                icon={Pencil}
                label={`Edit ${tool.name}`}
                aria-expanded={open === position}
                onClick={() => setOpen(open === position ? undefined : position)}
              />
              <IconButton
                icon={Trash2}
                label={`Delete ${tool.name}`}
                onClick={() => (setOpen(undefined), deleteFrom(currentTools, position, saveTools))}
              />
            </div>
            {open === position && <ToolForm tool={tool} position={position} />}
          </li>
        ))}
      </ul>
      <details>
        <summary className="muted small">Starting state, prompt and clock</summary>
        <div className="more-settings stack">
          <JsonField
            label="Starting state"
            hint="Every trial gets a fresh copy."
            placeholder="{}"
            read={readObject}
            value={world.state}
            onChange={(state) => editWorld({ state })}
          />
          <TextField
            label="The world's system prompt"
            hint="For agents that have none of their own."
            value={world.instructions}
            onChange={(instructions) => editWorld({ instructions })}
          />
          <div className="field-pair">
            <Field label="The clock stands at">
              {(id) => (
                <DraftInput
                  id={id}
                  value={world.now}
                  read={readMoment}
                  write={(now) => now ?? ""}
                  onChange={(now) => editWorld({ now })}
                />
              )}
            </Field>
            <Field label="Random seed">
              {(id) => (
                <NumberInput
                  id={id}
                  whole
                  signed
                  placeholder="0"
                  value={world.seed}
                  onChange={(seed) => editWorld({ seed })}
                />
              )}
            </Field>
          </div>
        </div>
      </details>
    </section>
  );
}
