import { attempt } from "../../state/notices.ts";
import { Empty } from "../parts/Empty.tsx";
import { chooseFiles } from "../shell/Header.tsx";

const openExample = async () => (await import("../results/example.ts")).openReliabilityExample("compare");

export function NeedsSecondRun() {
  const actions = (
    <>
      <button className="button primary" onClick={chooseFiles}>
        Open another run
      </button>
      <button className="button" onClick={() => attempt("Could not open the example", openExample)}>
        Open an example with two runs
      </button>
    </>
  );
  return (
    <Empty title="Comparing takes two runs" actions={actions}>
      <p>
        Change the prompt, model or tools, run your agent on the same tasks again, and open the new traces here. They
        become a second run, graded by this same suite, and Compare sets it beside the first.
      </p>
      <p>
        Tasks are matched by their ids, or without ids, by the user's messages. A file that holds several models or
        prompts gives a run for each.
      </p>
    </Empty>
  );
}
