import { attempt } from "../../state/notices.ts";
import { gradeHref, suiteHref } from "../../state/route.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { Empty } from "../parts/Empty.tsx";
import { GetTraces } from "../suite/NextStep.tsx";

const openExample = () =>
  attempt("Could not open the example", async () => (await import("./example.ts")).openReliabilityExample());

export function NoResults({ lacking }: { lacking?: "traces" | "graders" }) {
  const id = useWorkspace((state) => state.id);
  const hasTasks = useWorkspace(({ suite }) => suite.tasks.length > 0);
  const actions = (
    <>
      {lacking === "traces" && <GetTraces />}
      {lacking === "graders" && (
        <a className="button primary" href={gradeHref(id)}>
          Add a grader
        </a>
      )}
      {hasTasks && (
        <a className="button" href={suiteHref("check", id)}>
          Check this suite
        </a>
      )}
      <button className={lacking ? "button" : "button primary"} onClick={openExample}>
        Open an example with two runs
      </button>
    </>
  );
  return (
    <Empty title="How reliable is your agent?" actions={actions}>
      <p>Results shows the pass rate with its margin of error, which tasks are flaky, and what each try costs.</p>
      <p>{lacking ? `This suite has no ${lacking} yet.` : "Open some traces and a suite to see yours."}</p>
    </Empty>
  );
}
