import { Plus, Trash2 } from "lucide-react";
import { lessonOf } from "../../model/lesson-id.ts";
import type { Suite } from "../../model/suite.ts";
import { plural } from "../../model/words.ts";
import { unsavedSuites } from "../../state/autosave.ts";
import { gradeHref } from "../../state/route.ts";
import { useSaving } from "../../state/saving.ts";
import { deleteSuite } from "../../state/suites.ts";
import { eraseSuite, listSuites, setDeleted } from "../../storage/suites.ts";
import { Loading } from "../parts/Empty.tsx";
import { IconButton } from "../parts/IconButton.tsx";
import { useStored } from "../parts/use-stored.ts";
import { when } from "../parts/when.ts";
import { BackupButton } from "./BackupButton.tsx";
import "./suites.css";
import { Trash } from "./Trash.tsx";

export function SuitesScreen() {
  const stored = useStored(listSuites);
  const { refused } = useSaving();
  if (!stored && !refused) return <Loading />;
  const rows = stored ?? [];
  const live = rows.filter((row) => !row.deletedAt);
  const held = unsavedSuites().filter(({ id }) => !lessonOf(id) && !rows.some((row) => row.id === id));
  return (
    <div className="page stack">
      <div className="row">
        <h1 className="grow">Suites</h1>
        <a className="button primary" href="#/new">
          <Plus /> New suite
        </a>
      </div>
      {live.length + held.length === 0 ? (
        <p className="card empty">No suites yet. One is made as soon as you paste a trace or open a file.</p>
      ) : (
        <ul className="plain-list card divided" aria-label="Suites">
          {held.map(({ id, suite }) => (
            <li key={id}>
              <SuiteLink id={id} suite={suite} />
              <p className="caution small">Not stored: only this tab holds it.</p>
            </li>
          ))}
          {live.map(({ id, suite, traces, updatedAt }) => (
            <li key={id} className="row">
              <div className="grow">
                <SuiteLink id={id} suite={suite} />
                {suite.description && <p className="clip">{suite.description}</p>}
                <p className="muted small">
                  {[
                    plural(suite.graders.length, "grader"),
                    suite.tasks.length > 0 && plural(suite.tasks.length, "task"),
                    plural(traces, "trace"),
                    suite.owner,
                    when(updatedAt),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </p>
              </div>
              <IconButton icon={Trash2} label={`Delete ${suite.name}`} onClick={() => deleteSuite(id, suite.name)} />
            </li>
          ))}
        </ul>
      )}
      <Trash
        items={rows
          .filter((row) => row.deletedAt)
          .map(({ id, suite }) => ({
            id,
            name: suite.name,
            restore: () => setDeleted(id, false),
            erase: () => eraseSuite(id),
          }))}
      />
      <Backup empty={rows.length === 0} />
      <p className="muted">
        <a href="#/privacy">Privacy and storage</a>: what is kept here, what was sent, and your connections.
      </p>
    </div>
  );
}

const SuiteLink = ({ id, suite }: { id: string; suite: Suite }) => (
  <a className="suite-link" href={gradeHref(id)}>
    {suite.name || "Unnamed suite"}
  </a>
);

function Backup({ empty }: { empty: boolean }) {
  return (
    <div className="row wrap backup">
      <p className="muted grow">
        Suites live in this browser alone. A backup holds every suite, version and trace in one file, with no secret
        masked but your own API keys. Lessons are left out. To restore one, open it like any other file.
      </p>
      <BackupButton label="Back up everything" disabled={empty} />
    </div>
  );
}
