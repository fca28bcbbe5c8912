import { createElement, useEffect, type ComponentType } from "react";
import { useRoute, type SuiteScreen } from "../../state/route.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { SuiteBanners } from "../grade/SuiteBanners.tsx";
import { Workbench } from "../grade/Workbench.tsx";
import { Boundary } from "../parts/Boundary.tsx";
import { Loading } from "../parts/Empty.tsx";
import { onDemand } from "../parts/on-demand.tsx";
import { SuiteBar } from "./SuiteBar.tsx";
import { useSaving } from "../../state/saving.ts";

const IDLE_MS = 1000;

const Results = onDemand(async () => (await import("../results/ResultsScreen.tsx")).ResultsScreen, Loading);

const SCREENS: Record<SuiteScreen, ComponentType> = {
  grade: Workbench,
  results: Results,
  check: onDemand(async () => (await import("../check/CheckScreen.tsx")).CheckScreen, Loading),
  compare: onDemand(async () => (await import("../compare/CompareScreen.tsx")).CompareScreen, Loading),
  run: onDemand(async () => (await import("../run/RunScreen.tsx")).RunScreen, Loading),
  review: onDemand(async () => (await import("../review/ReviewScreen.tsx")).ReviewScreen, Loading),
};

const UnfinishedRuns = onDemand(async () => (await import("../run/UnfinishedRuns.tsx")).UnfinishedRuns);

/** What every screen of the open suite shares. */
export function SuiteFrame() {
  const screen = useRoute(({ route }) => ("view" in route ? route.screen : "grade"));
  const open = useWorkspace(({ phase }) => phase === "open");
  const hasLiveRuns = useWorkspace(({ runs }) => runs.some(({ row }) => row.planned));
  const saved = useSaving(({ pending }) => pending === 0);
  // Results is the likeliest next screen, so its code is fetched once the page has nothing else to do.
  useEffect(() => {
    const timer = saved ? setTimeout(Results.preload, IDLE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [saved]);
  if (!open) return <Loading />;
  return (
    <>
      <SuiteBar />
      <SuiteBanners />
      {hasLiveRuns && <UnfinishedRuns />}
      <Boundary key={screen}>{createElement(SCREENS[screen])}</Boundary>
    </>
  );
}
