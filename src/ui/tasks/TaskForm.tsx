import { ArrowLeft, Trash2 } from "lucide-react";
import type { SuiteTask } from "../../model/suite.ts";
import { plural } from "../../model/words.ts";
import { deleteTask, updateTask } from "../../state/edits.ts";
import { useFocus } from "../../state/focus.ts";
import { useResults } from "../../state/results.ts";
import { workspace } from "../../state/workspace.ts";
import { openTask } from "../grade/panes.ts";
import { AddGrader, GraderList } from "../graders/GraderList.tsx";
import { Field } from "../parts/Field.tsx";
import { DraftInput, TextInput } from "../parts/inputs.tsx";
import { onDemand } from "../parts/on-demand.tsx";
import { ValueInput } from "../parts/ValueInput.tsx";
import { useState } from "react";
import type { Json } from "../../model/trace.ts";

const TaskInWorld = onDemand(async () => (await import("../run/TaskInWorld.tsx")).TaskInWorld);

function readTags(text: string): string[] | undefined {
  const tags = [...new Set(text.split(",").map((tag) => tag.trim()))].filter(Boolean);
  return tags.length > 0 ? tags : undefined;
}

export function TaskForm({ task, position }: { task: SuiteTask; position: number }) {
  const traces = useResults(({ table }) => table.summaries).filter((summary) => summary.task === task.id).length;
  const selected = useFocus(({ focus }) => (focus?.trace.task === task.id ? focus.trace : undefined));
  const answer = selected?.answer;
  const [locked, setLocked] = useState(traces > 0);
  const edit = (changes: Partial<SuiteTask>) => updateTask(position, { ...task, ...changes });

  function readId(text: string) {
    const id = text.trim();
    if (!id) throw new Error("A task needs an id.");
    if (workspace().suite.tasks.some((other, at) => other.id === id && at !== position))
      throw new Error("Another task has this id.");
    return id;
  }

  return (
    <div className="pane-body padded stack">
      <div className="row spread">
        <button className="button quiet small" onClick={() => openTask(undefined)}>
          <ArrowLeft /> All tasks
        </button>
        <button className="button quiet small" onClick={() => (openTask(undefined), deleteTask(position))}>
          <Trash2 /> Delete task
        </button>
      </div>
      <Field
        label="Task id"
        hint={
          traces > 0
            ? `${plural(traces, "trace")} in view ${traces === 1 ? "joins" : "join"} this task by its id.`
            : "No trace in view has this task id."
        }
      >
        {(id) =>
          locked ? (
            <div className="row">
              <input id={id} className="input mono" readOnly value={task.id} />
              <button
                className="button"
                title="Its traces keep their id, so they will leave this task"
                onClick={() => setLocked(false)}
              >
                Unlink…
              </button>
            </div>
          ) : (
            <DraftInput
              id={id}
              mono
              value={task.id}
              read={readId}
              write={String}
              onChange={(next) => edit({ id: next })}
            />
          )
        }
      </Field>
      <Field label="Input">
        {(id) => (
          <TextInput
            id={id}
            multiline
            value={task.input ?? ""}
            onChange={(input) => edit({ input: input || undefined })}
          />
        )}
      </Field>
      <Field
        label="Expected value"
        hint="Used by text and number graders that give no value, and by code as task.expected."
      >
        {(id) => (
          <>
            <ValueInput id={id} value={task.expected} onChange={(expected) => edit({ expected })} />
            {answer && task.expected === undefined && (
              <button className="link small" onClick={() => edit({ expected: answer })}>
                Use the selected trace's answer
              </button>
            )}
          </>
        )}
      </Field>
      <Field label="Tags" hint="Separated by commas.">
        {(id) => (
          <DraftInput
            id={id}
            value={task.tags}
            read={readTags}
            write={(tags) => tags?.join(", ") ?? ""}
            onChange={(tags) => edit({ tags })}
          />
        )}
      </Field>
      <Field label="Kind">
        {(id) => (
          <select
            id={id}
            className="input"
            value={task.kind ?? ""}
            onChange={(event) => edit({ kind: (event.target.value || undefined) as SuiteTask["kind"] })}
          >
            <option value="">Not set</option>
            <option value="capability">Capability: failing is expected</option>
            <option value="regression">Regression: failing blocks</option>
          </select>
        )}
      </Field>
      <div className="row wrap spread">
        <h3>Graders for this task alone</h3>
        <AddGrader task={task.id} />
      </div>
      <GraderList task={task.id} />
      <details>
        <summary className="muted small">Reference solution{task.reference !== undefined && " (set)"}</summary>
        <div className="more-settings">
          <Field
            label="An answer or a trace that should pass"
            hint="Check this suite reports a reference that fails its own task."
          >
            {(id) => (
              <>
                <ValueInput id={id} value={task.reference} onChange={(reference) => edit({ reference })} />
                {selected && (
                  <button
                    className="link small"
                    onClick={() =>
                      edit({
                        reference: JSON.parse(
                          JSON.stringify({ steps: selected.steps, outcome: selected.outcome }),
                        ) as Json,
                      })
                    }
                  >
                    Use the selected trace
                  </button>
                )}
              </>
            )}
          </Field>
        </div>
      </details>
      <TaskInWorld task={task} edit={edit} />
    </div>
  );
}
