// What a screen shows while the suite lacks what the screen needs.
import { suiteHref } from "../../state/route.ts";
import { stopGrading } from "../../state/results.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { Empty, Waiting } from "../parts/Empty.tsx";
import { openDialog } from "../shell/dialogs.ts";

export function GetTraces() {
  const withWorld = useWorkspace(({ id, suite }) => (suite.world ? id : undefined));
  return (
    <>
      <button className="button primary" onClick={() => openDialog("paste")}>
        Paste or open traces
      </button>
      {withWorld && (
        <a className="button" href={suiteHref("run", withWorld)}>
          Try an agent in this world
        </a>
      )}
    </>
  );
}

export const NoTraces = ({ title, about }: { title: string; about: string }) => (
  <Empty title={title} actions={<GetTraces />}>
    <p>{about}</p>
    <p>This suite has no traces yet.</p>
  </Empty>
);

export function NotGraded({ phase }: { phase: "reading" | "grading" | "waiting" | "stopped" }) {
  if (phase === "reading") return <Waiting text="Reading the traces…" />;
  if (phase === "grading") return <Waiting text="The figures appear when every verdict is in." />;
  if (phase === "waiting")
    return (
      <Empty title="The figures need every verdict">
        <p>Read the code above, and run it if you trust it.</p>
      </Empty>
    );
  const finish = (
    <button className="button primary" onClick={() => stopGrading(false)}>
      Finish grading
    </button>
  );
  return (
    <Empty title="The figures need every verdict" actions={finish}>
      <p>Grading was stopped before it had them all.</p>
    </Empty>
  );
}
