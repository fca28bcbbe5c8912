import { AGENT_LIMITS, type Agent } from "../../model/agent.ts";
import { count } from "../../model/words.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { ModelPicker } from "../connections/ModelPicker.tsx";
import { Field } from "../parts/Field.tsx";
import { DraftInput } from "../parts/inputs.tsx";
import { currentAgents, editAgents, uniqueName } from "./edits.ts";
import { CountField, SourceField } from "./fields.tsx";
import { AGENT_TYPES } from "./starters.ts";
import { TextField } from "../parts/TextField.tsx";

export function AgentForm({ agent, position }: { agent: Agent; position: number }) {
  const worldPrompt = useWorkspace(({ suite }) => suite.world?.instructions);
  const save = (next: Agent) =>
    editAgents(currentAgents().with(position, next), `Edited “${next.name}”`, `agent ${position}`);
  return (
    <div className="stack">
      <Field label="Name">
        {(id) => (
          <DraftInput
            id={id}
            value={agent.name}
            read={uniqueName(currentAgents, position)}
            write={String}
            onChange={(name) => save({ ...agent, name })}
          />
        )}
      </Field>
      {agent.type === "model" && (
        <>
          <Field label="Model">
            {(id) => <ModelPicker id={id} value={agent.model} onChange={(model) => save({ ...agent, model })} />}
          </Field>
          <TextField
            label="System prompt"
            placeholder={worldPrompt && "Empty: the world's own prompt is used"}
            value={agent.instructions}
            onChange={(instructions) => save({ ...agent, instructions })}
          />
          {worldPrompt && !agent.instructions && (
            <button className="link small" onClick={() => save({ ...agent, instructions: worldPrompt })}>
              Start from the world's prompt
            </button>
          )}
        </>
      )}
      {agent.type === "code" && (
        <SourceField source={agent.source} types={AGENT_TYPES} onChange={(source) => save({ ...agent, source })} />
      )}
      <div className="field-pair">
        <CountField
          label="Most steps in a trial"
          placeholder={count(AGENT_LIMITS.maxSteps)}
          value={agent.maxSteps}
          onChange={(maxSteps) => save({ ...agent, maxSteps })}
        />
        <CountField
          label="Most tokens in a trial"
          placeholder={count(AGENT_LIMITS.maxTokens)}
          value={agent.maxTokens}
          onChange={(maxTokens) => save({ ...agent, maxTokens })}
        />
      </div>
    </div>
  );
}
