import { Command } from "cmdk";
import { useState } from "react";
import { listLessons } from "../../lessons/catalog.ts";
import { groupBy } from "../../model/group-by.ts";
import { attempt, useNotices } from "../../state/notices.ts";
import { useResults } from "../../state/results.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { listSuites } from "../../storage/suites.ts";
import { Dialog } from "../parts/Dialog.tsx";
import { useStored } from "../parts/use-stored.ts";
import { general, inSuite, offers, searchFor } from "./actions.ts";
import { matching } from "./command.ts";
import "./keys.css";
import { closeOverlay } from "./overlay.ts";
import { learning, screens, suites } from "./places.ts";

const suitesOrNone = () => listSuites().catch(() => []);
const lessonsOrNone = () => listLessons().catch(() => []);

export function Palette() {
  const [typed, setTyped] = useState("");
  const [chosen, setChosen] = useState("");
  const rows = useStored(suitesOrNone);
  const lessons = useStored(lessonsOrNone);
  // What can work changes as a suite loads, grading ends or a notice goes.
  useWorkspace(({ phase }) => phase);
  useResults(({ phase }) => phase);
  useNotices();

  const all = [
    ...offers(),
    ...screens(),
    ...general(),
    ...inSuite(),
    ...suites(rows ?? []),
    ...learning(lessons ?? []),
  ];
  // The last resort would be chosen, and stay so, ahead of a match that is still loading.
  const isComplete = rows !== undefined && lessons !== undefined;
  const groups = [...groupBy([...matching(all, typed), ...(isComplete ? searchFor(typed) : [])], ({ group }) => group)];
  // Two suites can have one name.
  const values = groups.flatMap(([group, commands]) => commands.map((_, at) => `${group} ${at}`));
  return (
    <Dialog title="Commands" onClose={closeOverlay}>
      <Command
        className="palette"
        label="Find a command"
        loop
        shouldFilter={false}
        vimBindings={false}
        value={values.includes(chosen) ? chosen : (values[0] ?? "")}
        onValueChange={setChosen}
      >
        <Command.Input
          className="input"
          placeholder="Go somewhere or do something"
          autoFocus
          value={typed}
          onValueChange={setTyped}
        />
        <Command.List label="Commands" hidden={groups.length === 0}>
          {groups.map(([group, commands]) => (
            <Command.Group key={group} heading={<div className="menu-label">{group}</div>} value={group}>
              {commands.map(({ label, hint, run }, at) => (
                <Command.Item
                  key={at}
                  className="menu-item row"
                  value={`${group} ${at}`}
                  onSelect={() => (closeOverlay(), attempt(label, run))}
                >
                  <span className="clip">{label}</span> {hint && <span className="clip muted small">{hint}</span>}
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
        {groups.length === 0 && isComplete && (
          <p className="empty" role="status">
            No command matches. Try fewer words.
          </p>
        )}
      </Command>
    </Dialog>
  );
}
