import { ChevronDown, ChevronRight, Plus } from "lucide-react";
import { graderProblem } from "../../graders/problem.ts";
import { isRequired, type Grader } from "../../model/grader.ts";
import { groupBy } from "../../model/group-by.ts";
import { gradersOf, type GraderPlace } from "../../state/edits.ts";
import { useResults } from "../../state/results.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { CalibrationTag } from "../calibration/CalibrationTag.tsx";
import { openGrader, usePanes } from "../grade/panes.ts";
import { PassCount } from "../grid/GridHeader.tsx";
import { Menu, MenuGroup, MenuItem } from "../parts/Menu.tsx";
import { GraderForm } from "./GraderForm.tsx";
import { KINDS } from "./kinds.ts";
import { GRADER_CHOICES } from "./choices.ts";
import { toolsOf, useVocabulary } from "./vocabulary.ts";

const GROUPS = groupBy(GRADER_CHOICES, ({ family }) => family);

/** The suite's graders, or those of one task. */
export function GraderList({ task }: { task?: string }) {
  const suite = useWorkspace((state) => state.suite);
  return (
    <ul className="plain-list stack tight">
      {gradersOf(suite, task).map((grader, position) => (
        <GraderCard key={position} grader={grader} place={{ task, position }} />
      ))}
    </ul>
  );
}

function GraderCard({ grader, place }: { grader: Grader; place: GraderPlace }) {
  const open = usePanes(({ grader: at }) => at?.position === place.position && at.task === place.task);
  const column = useResults(({ table }) => (place.task === undefined ? table.columns[place.position] : undefined));
  const { tools, hasTraces } = useVocabulary();
  const stranger = hasTraces && toolsOf(grader).find((tool) => tool && !tools.has(tool));
  const { label } = KINDS[grader.type];
  const about = [label !== grader.name && label, grader.role && `${grader.role} only`].filter(Boolean).join(" · ");
  // A form holds drafts, which must go when another grader or version takes its place.
  const generation = useWorkspace(({ suite, epoch }) => `${epoch} ${gradersOf(suite, place.task).length}`);
  return (
    <li className="card">
      <button
        className="grader-heading row wrap"
        aria-expanded={open}
        onClick={() => openGrader(open ? undefined : place)}
      >
        {open ? <ChevronDown className="muted" /> : <ChevronRight className="muted" />}
        <span className="grow">
          <strong className="clip">{grader.name || "Unnamed grader"}</strong>
          {stranger ? (
            <span className="clip caution">No trace calls {stranger}</span>
          ) : (
            about && <span className="clip muted small">{about}</span>
          )}
        </span>
        <CalibrationTag grader={grader} />
        {!isRequired(grader) && <span className="tag">advisory</span>}
        {graderProblem(grader) ? (
          <span className="tag" data-status="error">
            incomplete
          </span>
        ) : (
          column && column.cells.length > 0 && <PassCount {...column} />
        )}
      </button>
      {open && <GraderForm key={generation} grader={grader} place={place} />}
    </li>
  );
}

export function AddGrader({ task }: { task?: string }) {
  return (
    <Menu
      wide
      trigger={
        <button className={task === undefined ? "button primary" : "button"}>
          <Plus /> Add grader
        </button>
      }
    >
      {[...GROUPS].map(([family, choices]) => (
        <MenuGroup key={family} label={family}>
          {choices.map(({ label, hint, add }) => (
            <MenuItem key={label} hint={hint} onSelect={() => add(task)}>
              {label}
            </MenuItem>
          ))}
        </MenuGroup>
      ))}
    </Menu>
  );
}
