import { toolSchema, type WorldTool } from "../../model/world.ts";
import { Checkbox, Field, FieldGroup } from "../parts/Field.tsx";
import { DraftInput, writeJson } from "../parts/inputs.tsx";
import { ListInput } from "../parts/ListInput.tsx";
import { ValueInput } from "../parts/ValueInput.tsx";
import { currentTools, editWorld, uniqueName } from "./edits.ts";
import { CountField, JsonField, readObject, SourceField } from "./fields.tsx";
import { TOOL_SOURCE, TOOL_TYPES } from "./starters.ts";
import { TryTool } from "./TryTool.tsx";
import { TextField } from "../parts/TextField.tsx";

type Reply = NonNullable<WorldTool["replies"]>[number];

export function ToolForm({ tool, position }: { tool: WorldTool; position: number }) {
  const { fail, source } = tool;
  const edit = (changes: Partial<WorldTool>) =>
    editWorld(
      { tools: currentTools().with(position, { ...tool, ...changes }) },
      `Edited “${tool.name}”`,
      `tool ${position}`,
    );

  function readName(text: string) {
    const name = uniqueName(currentTools, position)(text);
    if (!toolSchema.shape.name.safeParse(name).success) throw new Error("Use up to 64 letters, digits, _ and -.");
    return name;
  }

  return (
    <div className="stack">
      <Field label="Tool name">
        {(id) => (
          <DraftInput
            id={id}
            mono
            value={tool.name}
            read={readName}
            write={String}
            onChange={(name) => edit({ name })}
          />
        )}
      </Field>
      <TextField label="Description" value={tool.description} onChange={(description) => edit({ description })} />
      <JsonField
        label="Arguments, as a JSON Schema"
        read={readObject}
        value={tool.parameters}
        onChange={(parameters) => edit({ parameters })}
      />
      <FieldGroup label="Fixed replies">
        <ListInput<Reply>
          noun="reply"
          items={tool.replies ?? []}
          blank={{ result: "" }}
          onChange={(replies) => edit({ replies: replies.length > 0 ? replies : undefined })}
        >
          {(reply, change, label) => (
            <>
              <DraftInput
                multiline
                mono
                label={`Arguments of ${label}`}
                placeholder='For any call, or only for those with arguments such as { "id": 7 }'
                read={readObject}
                write={writeJson}
                value={reply.args}
                onChange={(args) => change({ ...reply, args })}
              />
              <ValueInput
                label={`Result of ${label}`}
                value={reply.result}
                onChange={(result = "") => change({ ...reply, result })}
              />
            </>
          )}
        </ListInput>
      </FieldGroup>
      <Checkbox
        label="Run code where no fixed reply matches"
        checked={source !== undefined}
        onChange={(on) => edit({ source: on ? TOOL_SOURCE : undefined })}
      />
      {tool.runsTests && (
        <p className="muted small">This tool runs the tests among the world's files, in place of code.</p>
      )}
      {source !== undefined && (
        <SourceField source={source} types={TOOL_TYPES} onChange={(next) => edit({ source: next })} />
      )}
      <Checkbox
        label="Set to fail, to test recovery"
        checked={!!fail}
        onChange={(on) => edit({ fail: on ? {} : undefined })}
      />
      {fail && (
        <div className="field-pair">
          <TextField
            label="Error message"
            value={fail.message}
            onChange={(message) => edit({ fail: { ...fail, message } })}
          />
          <CountField
            label="Calls that fail in a trial"
            placeholder="All"
            value={fail.times}
            onChange={(times) => edit({ fail: { ...fail, times } })}
          />
        </div>
      )}
      <TryTool name={tool.name} />
    </div>
  );
}
