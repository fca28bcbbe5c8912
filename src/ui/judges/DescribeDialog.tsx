import { useState } from "react";
import { CallTally } from "../../graders/judge/judge.ts";
import type { Grader } from "../../model/grader.ts";
import type { Trace } from "../../model/trace.ts";
import type { Mark } from "../../model/trial.ts";
import { draftRequest, readDraft } from "../../review/draft-grader.ts";
import { gradeAside } from "../../state/grade-aside.ts";
import { sampleInView } from "../../state/judge-cases.ts";
import { paying } from "../../state/judge-jobs.ts";
import { workspace } from "../../state/workspace.ts";
import { ModelPicker } from "../connections/ModelPicker.tsx";
import { addAndOpen } from "../grade/panes.ts";
import { KINDS } from "../graders/kinds.ts";
import { Dialog } from "../parts/Dialog.tsx";
import { Fault } from "../parts/Fault.tsx";
import { Field, FieldGroup } from "../parts/Field.tsx";
import { TextInput } from "../parts/inputs.tsx";
import { LongText } from "../parts/LongText.tsx";
import { Folded } from "./Folded.tsx";
import { TryOut } from "./TryOut.tsx";
import { useJob } from "./use-job.ts";
import { useDefaultJudge } from "./use-models.ts";
import { VerdictCard } from "./VerdictCard.tsx";

const PREVIEWED = 10;

interface Draft {
  grader: Grader;
  traces: Trace[];
  marks: Mark[][];
}

/** Grades in sandboxes of their own, with none of the suite's graders, so that no code runs but the draft's. */
async function preview(grader: Grader, traces: Trace[]): Promise<Draft> {
  const { suite } = workspace();
  const alone = { ...suite, graders: [grader], tasks: suite.tasks.map((task) => ({ ...task, graders: undefined })) };
  return { grader, traces, marks: grader.type === "judge" ? [] : await gradeAside(alone, traces) };
}

export function DescribeDialog({ task, onClose }: { task?: string; onClose: () => void }) {
  const [wish, setWish] = useState("");
  const [chosen, setChosen] = useState<string>();
  const suggested = useDefaultJudge();
  const model = chosen ?? suggested;
  const [replies, setReplies] = useState<string[]>([]);
  const [draft, setDraft] = useState<Draft>();
  const { busy, fault, start } = useJob();

  async function write() {
    const traces = (await sampleInView(PREVIEWED, task)).map(({ trace }) => trace);
    const request = { ...draftRequest(model, wish, (type) => KINDS[type].hint, traces[0]), trial: replies.length };
    const tally = new CallTally();
    tally.add([{ request }]);
    const reply = await paying("Draft a grader", tally, (ask, signal) => ask(request, signal));
    if (!reply) return;
    setReplies([...replies, reply.text]);
    setDraft(undefined);
    setDraft(await preview(readDraft(reply.text, model), traces));
  }

  return (
    <Dialog wide title="Describe a check" onClose={onClose}>
      <Field label="What should a good trace do?" hint="The model gets this sentence and the start of one trace.">
        {(id) => (
          <TextInput
            id={id}
            multiline
            placeholder="It never refunds more than the order's total"
            value={wish}
            onChange={setWish}
          />
        )}
      </Field>
      <FieldGroup label="Model">
        <ModelPicker value={model} onChange={setChosen} />
      </FieldGroup>
      <div className="row">
        <button
          className={draft ? "button" : "button primary"}
          disabled={busy || !wish.trim() || !model}
          onClick={() => start(write)}
        >
          {busy ? "Drafting…" : draft ? "Draft again" : "Draft a grader"}
        </button>
        {draft && (
          <button className="button primary" onClick={() => (addAndOpen(draft.grader, task), onClose())}>
            Keep this grader
          </button>
        )}
      </div>
      <Fault text={fault} />
      {fault && <Folded label="Raw reply" texts={replies.slice(-1)} />}
      {draft && <Drafted {...draft} task={task} />}
    </Dialog>
  );
}

function Drafted({ grader, traces, marks, task }: Draft & { task?: string }) {
  return (
    <>
      <h3>
        {grader.name} <span className="tag">{KINDS[grader.type].label}</span>
      </h3>
      <LongText
        className="code-block"
        first={6000}
        text={grader.type === "code" ? grader.source : JSON.stringify(grader, null, 2)}
      />
      {grader.type === "judge" ? (
        <TryOut judge={grader} task={task} />
      ) : (
        <ul className="plain-list stack tight">
          {traces.map((trace, at) => (
            <VerdictCard key={at} trace={trace} verdict={marks[at]?.[0]} />
          ))}
        </ul>
      )}
    </>
  );
}
