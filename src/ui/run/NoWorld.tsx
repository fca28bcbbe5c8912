import { ArrowRight } from "lucide-react";
import { scriptedAgent } from "../../agents/scripted.ts";
import { SHIPPED_WORLDS, type ShippedWorld } from "../../agents/worlds/shipped.ts";
import type { Suite } from "../../model/suite.ts";
import { replaceSuite } from "../../state/edits.ts";
import { startNewSuite } from "../../state/import-suite.ts";
import { attempt } from "../../state/notices.ts";
import { navigate, suiteHref } from "../../state/route.ts";
import { workspace } from "../../state/workspace.ts";
import { STARTER_WORLD } from "./starters.ts";

function openAsNew(suite: Suite) {
  startNewSuite();
  const agents = suite.agents ?? [scriptedAgent("careful"), scriptedAgent("flaky")];
  replaceSuite({ ...suite, agents }, { note: `Opened ${suite.name}`, named: true }, true);
  navigate(suiteHref("run", workspace().id), { replace: true });
}

export const openWorld = (world: Pick<ShippedWorld, "load">) =>
  attempt("Could not open the world", async () => openAsNew(await world.load()));

export const WORLDS: ShippedWorld[] = [
  ...SHIPPED_WORLDS,
  {
    id: "own",
    title: "Build your own",
    description: "Start from one tool, one task and one grader.",
    load: async () => STARTER_WORLD,
  },
];

export function NoWorld() {
  return (
    <div className="page stack">
      <h1>Run an agent</h1>
      <p className="muted">
        A world is a state and some tools, fresh for every trial. Scripted agents run in one with no key. Connect a key
        to put a model in their place.
      </p>
      <div className="stack tight">
        {WORLDS.map((world) => (
          <button key={world.id} className="card padded row" onClick={() => openWorld(world)}>
            <span className="grow">
              <strong>{world.title}</strong>
              <br />
              <span className="muted">{world.description}</span>
            </span>
            <ArrowRight />
          </button>
        ))}
      </div>
    </div>
  );
}
