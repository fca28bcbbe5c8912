import { ChevronDown } from "lucide-react";
import { useWorkspace } from "../../state/workspace.ts";
import { openConnections } from "../connections/open.ts";
import { Menu, MenuItem } from "../parts/Menu.tsx";
import { useSuiteChoice } from "../parts/use-suite-choice.ts";
import { Agents } from "./Agents.tsx";
import { Launch } from "./Launch.tsx";
import { openWorld, WORLDS } from "./NoWorld.tsx";
import { Progress } from "./Progress.tsx";
import "./run.css";
import { WorldEditor } from "./WorldEditor.tsx";

export function RunScreen() {
  const suite = useWorkspace((state) => state.suite);
  const epoch = useWorkspace((state) => state.epoch);
  const [benched, setBenched] = useSuiteChoice<string[]>("benched", []);
  const { agents = [] } = suite;
  return (
    <div className="screen run">
      <div className="screen-body">
        <div className="screen-head">
          <h2 className="grow">Run agents</h2>
          <Menu
            trigger={
              <button className="button">
                Open a world <ChevronDown />
              </button>
            }
          >
            {WORLDS.map((world) => (
              <MenuItem key={world.id} hint={world.description} onSelect={() => openWorld(world)}>
                {world.title}
              </MenuItem>
            ))}
          </Menu>
          <button className="button" onClick={openConnections}>
            Connections
          </button>
        </div>
        <div className="screen-columns">
          <div className="stack run-column">
            <Agents key={epoch} agents={agents} benched={benched} onBench={setBenched} />
            <Launch suite={suite} agents={agents.filter(({ name }) => !benched.includes(name))} />
            <Progress />
          </div>
          <WorldEditor key={epoch} world={suite.world} />
        </div>
      </div>
    </div>
  );
}
