import { useEffect, useState } from "react";
import { create } from "zustand";
import { parseDelimited } from "../../formats/mapped/delimited.ts";
import { fold } from "../../graders/match/text.ts";
import { DEFAULT_QUESTION } from "../../model/label.ts";
import { readCodeframe } from "../../review/panel/votes.ts";
import { unsaved } from "../../state/at-stake.ts";
import { causeOf } from "../../state/judge-jobs.ts";
import { attempt } from "../../state/notices.ts";
import { surveyTraces, type Survey } from "../../state/panel-traces.ts";
import { gatherVotes, type Member, type Votes } from "../../state/panel.ts";
import { useResults } from "../../state/results.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { Checkbox, Field } from "../parts/Field.tsx";
import { TextInput } from "../parts/inputs.tsx";
import { TextFileButton } from "../record/TextFileButton.tsx";
import { Members } from "./Members.tsx";

const CODING_QUESTION = "Which code fits this answer?";

interface Draft {
  coded: boolean;
  members: Member[];
  /** Each is absent until the user changes it. */
  question?: string;
  codeframe?: string;
  codeColumn?: string;
}

/** By suite, so that a draft outlasts a visit to another tab. */
const useDrafts = create<Record<string, Draft>>(() => ({}));
unsaved.add(() => Object.keys(useDrafts.getState()).length > 0 && "a panel's set-up is kept in this tab alone");
const BLANK: Draft = { coded: false, members: [] };
const NO_SURVEY: Survey = { columns: [], values: new Map(), models: [], answered: true, answers: [] };

/** Undefined stands for the traces' answers. */
function codeColumnOf({ codeColumn }: Draft, { columns, answered }: Survey) {
  if (codeColumn !== undefined && columns.includes(codeColumn)) return codeColumn;
  return answered ? undefined : (columns.find((name) => /agent/i.test(name)) ?? columns[0]);
}

/** A table's first two columns, without its header. */
const codeframeIn = (table: string) =>
  parseDelimited(table)
    .rows.map(({ cells }) => cells.slice(0, 2).map((cell) => cell.replace(/\s+/g, " ").trim()))
    .filter(([code = ""], at) => at > 0 || !/^(codes?|category|label|name)$/i.test(code))
    .map((cells) => cells.filter(Boolean).join(" = "))
    .join("\n");

/** `onVotes` is called with nothing when an edit makes the last votes out of date. */
export function PanelForm({ onVotes }: { onVotes: (votes?: Votes) => void }) {
  const summaries = useResults((state) => state.table.summaries);
  const [survey, setSurvey] = useState(NO_SURVEY);
  const suiteId = useWorkspace((state) => state.id);
  const graders = useWorkspace((state) => state.suite.graders);
  const draft = useDrafts((drafts) => drafts[suiteId] ?? BLANK);
  const [{ busy, problem }, setJob] = useState<{ busy?: boolean; problem?: string }>({});
  useEffect(() => {
    onVotes();
    attempt("The traces could not be read", async () => setSurvey(await surveyTraces(useResults.getState().table)));
  }, [summaries, onVotes]);

  const { coded } = draft;
  const codeColumn = coded ? codeColumnOf(draft, survey) : undefined;
  const agentsCodes = codeColumn === undefined ? survey.answers : (survey.values.get(codeColumn) ?? []);
  const codeframe = draft.codeframe ?? [...new Map(agentsCodes.map((code) => [fold(code), code])).values()].join("\n");
  const columns = survey.columns.filter((name) => name !== codeColumn);
  // A grader or a column may have gone since the draft was made.
  const members = draft.members.filter(
    ({ kind, name }) =>
      kind === "model" || (kind === "column" ? columns.includes(name) : graders.some((one) => one.name === name)),
  );
  const question = draft.question ?? (coded ? CODING_QUESTION : DEFAULT_QUESTION);
  function change(changes: Partial<Draft>) {
    useDrafts.setState({ [suiteId]: { ...draft, ...changes } });
    onVotes();
  }
  async function split() {
    setJob({ busy: true });
    try {
      onVotes(
        await gatherVotes({ question, members, codeColumn, codes: coded ? readCodeframe(codeframe) : undefined }),
      );
      setJob({});
    } catch (cause) {
      setJob({ problem: causeOf(cause) });
    }
  }

  return (
    <fieldset className="stack panel-form" disabled={busy} aria-label="The panel">
      <p className="muted">
        Several judges look at every case. You read each one on which they differ, and a random sample of the rest,
        which is the only way to catch a mistake that they all made.
      </p>
      <Checkbox
        label="The agent gave each case a code"
        hint="Otherwise each case passes or fails."
        checked={coded}
        onChange={(on) => change({ coded: on, members: members.filter(({ kind }) => kind !== "grader") })}
      />
      <Field label="Question">
        {(id) => <TextInput id={id} value={question} onChange={(text) => change({ question: text })} />}
      </Field>
      {coded && (
        <>
          <Field label="The agent's codes">
            {(id) => (
              <select
                id={id}
                className="input"
                value={codeColumn ?? ""}
                onChange={({ target }) => change({ codeColumn: target.value || undefined })}
              >
                {survey.answered && <option value="">Its answers</option>}
                {survey.columns.map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            )}
          </Field>
          <Field label="Codeframe" hint="One code a line. A meaning may follow: Price = too dear, or good value">
            {(id) => <TextInput id={id} multiline value={codeframe} onChange={(text) => change({ codeframe: text })} />}
          </Field>
          <div className="row">
            <TextFileButton
              label="Open a codeframe (CSV)"
              onText={(text) => change({ codeframe: codeframeIn(text) })}
            />
          </div>
        </>
      )}
      <Members
        survey={{ ...survey, columns }}
        coded={coded}
        members={members}
        onChange={(chosen) => change({ members: chosen })}
      />
      <div className="row wrap">
        <button className="button primary" onClick={() => void split()}>
          {busy ? "Asking the judges…" : "Split the cases"}
        </button>
        <span className="caution" role="alert">
          {problem}
        </span>
      </div>
    </fieldset>
  );
}
