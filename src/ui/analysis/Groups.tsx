import { useState } from "react";
import { sumBy } from "../../model/sum.ts";
import { plural } from "../../model/words.ts";
import type { Subject } from "../../review/analysis/name-groups.ts";
import type { TraceGroup } from "../../state/analysis.ts";
import { nameKey, useGroupNames } from "../../state/analysis-names.ts";
import type { Outcomes } from "../../state/analysis-outcomes.ts";
import type { Table } from "../../state/table.ts";
import { Fault } from "../parts/Fault.tsx";
import { onDemand } from "../parts/on-demand.tsx";
import { GroupRow } from "./GroupRow.tsx";
import { useWorkedOut } from "./use-worked-out.ts";

const NameDialog = onDemand(async () => (await import("./NameDialog.tsx")).NameDialog);

const FIRST = 6;

const TITLES: Record<Subject, string> = { requests: "What was asked", failures: "How they failed" };

function overview(subject: Subject, groups: TraceGroup[]) {
  const traces = sumBy(groups, ({ rows }) => rows.length);
  const inGroups = `in ${plural(groups.length, "group")}.`;
  if (subject === "failures") return traces ? `${plural(traces, "failing trace")} ${inGroups}` : "No trace failed.";
  const bare = groups.filter(({ tasks }) => tasks?.length === 0).length;
  return `${plural(traces, "trace")} ${inGroups} ${bare ? `The suite defines no task of its own for ${plural(bare, "group")}.` : "The suite has a task for each."}`;
}

interface Props {
  subject: Subject;
  find: () => Promise<TraceGroup[]>;
  table: Table;
  outcomes: Outcomes;
}

export function Groups({ subject, find, table, outcomes }: Props) {
  const { value: groups, fault } = useWorkedOut(find);
  const names = useGroupNames();
  const [naming, setNaming] = useState(false);
  const [all, setAll] = useState(false);
  const unnamed = groups?.filter((group) => group.words.length > 0 && !names[nameKey(subject, group)]) ?? [];
  const unknown = subject === "failures" && outcomes.every((passed) => passed === undefined);
  return (
    <section className="screen-section" aria-label={TITLES[subject]}>
      <div className="row">
        <h3 className="grow">{TITLES[subject]}</h3>
        {unnamed.length > 0 && (
          <button className="button" onClick={() => setNaming(true)}>
            Name with a model
          </button>
        )}
      </div>
      <Fault text={fault} />
      <p className="muted" role="status">
        {unknown
          ? "No trace has passed or failed yet. Add a grader, or label some in the queue."
          : groups
            ? overview(subject, groups)
            : !fault && "Grouping…"}
      </p>
      <ul className="plain-list analysis-list">
        {groups?.slice(0, all ? undefined : FIRST).map((group) => (
          <GroupRow key={group.rows[0]} {...{ group, table, outcomes }} named={names[nameKey(subject, group)]} />
        ))}
      </ul>
      {!all && groups && groups.length > FIRST && (
        <button className="button quiet small" onClick={() => setAll(true)}>
          Show all {groups.length} groups
        </button>
      )}
      {naming && <NameDialog subject={subject} groups={unnamed} onClose={() => setNaming(false)} />}
    </section>
  );
}
