import { ChevronDown, Copy, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { SCRIPT_WORDS, SCRIPTED_AGENTS } from "../../agents/scripted.ts";
import type { Agent } from "../../model/agent.ts";
import { unusedName } from "../../model/words.ts";
import { IconButton } from "../parts/IconButton.tsx";
import { Menu, MenuGroup, MenuItem } from "../parts/Menu.tsx";
import { Term } from "../reference/Term.tsx";
import { AgentForm } from "./AgentForm.tsx";
import { currentAgents, deleteFrom, editAgents } from "./edits.ts";
import { AGENT_SOURCE } from "./starters.ts";

interface Props {
  agents: Agent[];
  /** The names of those that sit this run out. */
  benched: string[];
  onBench: (names: string[]) => void;
}

function describe(agent: Agent): string {
  if (agent.type === "scripted") return SCRIPT_WORDS[agent.script].description;
  if (agent.type === "code") return "A TypeScript function";
  return `${agent.model || "No model yet"}${agent.instructions ? ", with its own prompt" : ""}`;
}

export function Agents({ agents, benched, onBench }: Props) {
  const [open, setOpen] = useState<number>();

  function add(agent: Agent) {
    const name = unusedName(
      agent.name,
      agents.map((other) => other.name),
    );
    editAgents([...agents, { ...agent, name }], `Added “${name}”`);
    onBench(benched.filter((other) => other !== name));
    setOpen(agent.type === "scripted" ? undefined : agents.length);
  }

  function remove(position: number) {
    setOpen(undefined);
    deleteFrom(currentAgents, position, editAgents);
  }

  return (
    <section className="screen-section" aria-label="Agents">
      <div className="row spread">
        <h3>
          <Term name="agent">Agents</Term>
        </h3>
        <Menu
          trigger={
            <button className="button">
              Add agent <ChevronDown />
            </button>
          }
        >
          <MenuItem
            hint="With your key, or your own agent at an OpenAI-compatible address"
            onSelect={() => add({ name: "Model", type: "model", model: "" })}
          >
            A model
          </MenuItem>
          <MenuItem
            hint="Runs in the sandbox"
            onSelect={() => add({ name: "Function", type: "code", source: AGENT_SOURCE })}
          >
            A TypeScript function
          </MenuItem>
          <MenuGroup label="Scripted: no key needed">
            {SCRIPTED_AGENTS.map((agent) => (
              <MenuItem key={agent.script} hint={describe(agent)} onSelect={() => add(agent)}>
                {SCRIPT_WORDS[agent.script].title}
              </MenuItem>
            ))}
          </MenuGroup>
        </Menu>
      </div>
      <ul className="card divided plain-list">
        {agents.length === 0 && <li className="muted">None yet. Each agent gives one run; add two to compare them.</li>}
        {agents.map((agent, position) => {
          const { name } = agent;
          const others = benched.filter((other) => other !== name);
          return (
            <li key={`${position} ${agents.length}`} className="stack">
              <div className="row">
                <label className="row grow">
                  <input
                    type="checkbox"
                    aria-label={name}
                    checked={!benched.includes(name)}
                    onChange={(event) => onBench(event.target.checked ? others : [...others, name])}
                  />
                  <span className="run-item grow">
                    <strong>{name}</strong> <span className="muted">{describe(agent)}</span>
                  </span>
                </label>
                <IconButton
                  icon={Pencil}
                  label={`Edit ${name}`}
                  aria-expanded={open === position}
                  onClick={() => setOpen(open === position ? undefined : position)}
                />
                <IconButton icon={Copy} label={`Duplicate ${name}`} onClick={() => add(agent)} />
                <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => remove(position)} />
              </div>
              {open === position && <AgentForm agent={agent} position={position} />}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
