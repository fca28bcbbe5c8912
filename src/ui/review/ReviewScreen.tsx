import { createElement, type ComponentType } from "react";
import { useLabels } from "../../state/labels.ts";
import { suiteHref, useView } from "../../state/route.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { Boundary } from "../parts/Boundary.tsx";
import { Loading } from "../parts/Empty.tsx";
import { onDemand } from "../parts/on-demand.tsx";
import "./review.css";
import { REVIEW_TABS } from "./tabs.ts";

type Tab = keyof typeof REVIEW_TABS;

/** Each tab draws its own `.screen`. */
const VIEWS: Record<Tab, ComponentType> = {
  queue: onDemand(async () => (await import("./QueueTab.tsx")).QueueTab, Loading),
  labels: onDemand(async () => (await import("./LabelsTab.tsx")).LabelsTab, Loading),
  calibration: onDemand(async () => (await import("../calibration/CalibrationTab.tsx")).CalibrationTab, Loading),
  panel: onDemand(async () => (await import("../panel/PanelTab.tsx")).PanelTab, Loading),
  analysis: onDemand(async () => (await import("../analysis/AnalysisTab.tsx")).AnalysisTab, Loading),
  record: onDemand(async () => (await import("../record/RecordTab.tsx")).RecordTab, Loading),
};

export function ReviewScreen() {
  const id = useWorkspace((state) => state.id);
  const loaded = useLabels((state) => state.loaded);
  const { tab, runs } = useView();
  const current = tab && Object.hasOwn(VIEWS, tab) ? (tab as Tab) : "queue";
  return (
    <>
      <nav className="tabs wrap pane-bar" aria-label="Parts of the review">
        {Object.entries(REVIEW_TABS).map(([name, label]) => (
          <a
            key={name}
            href={suiteHref("review", id, { runs, tab: name })}
            aria-current={name === current ? "page" : undefined}
          >
            {label}
          </a>
        ))}
      </nav>
      {loaded ? <Boundary key={current}>{createElement(VIEWS[current])}</Boundary> : <Loading />}
    </>
  );
}
