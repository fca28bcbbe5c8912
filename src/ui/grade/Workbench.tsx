import { Tabs } from "radix-ui";
import { useEffect, type ComponentType } from "react";
import { Group, Panel, Separator, useDefaultLayout, useGroupRef } from "react-resizable-panels";
import { lessonOf } from "../../model/lesson-id.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { SidePane } from "../graders/SidePane.tsx";
import { TracesPane } from "../grid/TracesPane.tsx";
import { Boundary } from "../parts/Boundary.tsx";
import { useMedia } from "../parts/use-media.ts";
import { useSliced } from "../parts/use-sliced.ts";

import { TranscriptPane } from "../transcript/TranscriptPane.tsx";
import { ExampleGuide } from "./ExampleGuide.tsx";
import { bringToFront, usePanes, type Pane } from "./panes.ts";

import "./workbench.css";
import { preferences } from "../../storage/preferences.ts";
import { gradersOf } from "../../state/edits.ts";
import { moveFocus } from "../keys/focus.ts";
import { useKeys } from "../keys/use-keys.ts";
import { onDemand } from "../parts/on-demand.tsx";

const DescribeDialog = onDemand(async () => (await import("../judges/DescribeDialog.tsx")).DescribeDialog);

/** The grid and its verdicts are drawn first. */
const Graders = () => useSliced() && <SidePane />;

const PANES: { id: Pane; label: string; size: string; View: ComponentType }[] = [
  { id: "traces", label: "Traces", size: "40%", View: TracesPane },
  { id: "transcript", label: "Transcript", size: "35%", View: TranscriptPane },
  { id: "graders", label: "Graders", size: "25%", View: Graders },
];

/** Code needs more room than a form. */
const FOR_CODE = { traces: 30, transcript: 28, graders: 42 };

export function Workbench() {
  // A lesson's guide takes some of the width.
  const inLesson = useWorkspace(({ id }) => lessonOf(id) !== undefined);
  const narrow = useMedia(inLesson ? "(width < 1200px)" : "(width < 900px)");
  const describing = usePanes((state) => state.describing);
  const inTraces = (selector: string) => () => (bringToFront("traces"), moveFocus(selector));
  useKeys({ "/": inTraces(".filters [type=search]"), escape: inTraces("[role=grid]") });

  return (
    <>
      <ExampleGuide />
      {narrow ? <OneAtATime /> : <SideBySide />}
      {describing && (
        <DescribeDialog task={describing.task} onClose={() => usePanes.setState({ describing: undefined })} />
      )}
    </>
  );
}

function SideBySide() {
  const layout = useDefaultLayout({ id: "workbench", storage: preferences });
  const group = useGroupRef();
  const place = usePanes((state) => state.grader);
  const coding = useWorkspace(({ suite }) => place && gradersOf(suite, place.task)[place.position]?.type === "code");
  useEffect(() => {
    const panes = group.current;
    const before = panes?.getLayout();
    if (!coding || !before || (before.graders ?? 0) >= FOR_CODE.graders) return undefined;
    panes?.setLayout(FOR_CODE);
    return () => {
      // The group is gone by now if the whole workbench is closing.
      if (document.querySelector(".pane-separator")) panes?.setLayout(before);
    };
  }, [coding, group]);
  return (
    <Group
      className="panes"
      groupRef={group}
      defaultLayout={layout.defaultLayout}
      onLayoutChanged={coding ? undefined : layout.onLayoutChanged}
    >
      {PANES.flatMap(({ id, label, size, View }, position) => [
        position > 0 && <Separator key={`before ${id}`} className="pane-separator" aria-label={`Resize ${label}`} />,
        <Panel key={id} id={id} defaultSize={size} minSize={id === "graders" ? 300 : 240}>
          <section className="pane" aria-label={label}>
            <Boundary>
              <View />
            </Boundary>
          </section>
        </Panel>,
      ])}
    </Group>
  );
}

function OneAtATime() {
  const front = usePanes((state) => state.front);
  return (
    <Tabs.Root className="panes pane" value={front} onValueChange={(pane) => bringToFront(pane as Pane)}>
      <Tabs.List className="tabs pane-bar pane-switch" aria-label="Panes">
        {PANES.map(({ id, label }) => (
          <Tabs.Trigger key={id} value={id}>
            {label}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {PANES.map(({ id, View }) => (
        <Tabs.Content key={id} value={id} className="pane">
          <Boundary>
            <View />
          </Boundary>
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
