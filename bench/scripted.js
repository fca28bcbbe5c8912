// Inputs for the features that need more than traces: a world to run an agent in, and a record to verify.
import { createHash } from "node:crypto";
import { written } from "./input.js";

const SEAT = { type: "object", properties: { seat: { type: "string" } }, required: ["seat"] };
const TOOLS = {
  is_free: "export default (args, state) => !state.taken.includes(args.seat);",
  take_seat: 'export default (args, state) => { state.taken.push(args.seat); return "ok"; };',
};

/** A suite whose scripted agent makes two calls in each trial, and passes only if the world kept their effect. */
export function worldSuite({ folder, plan }) {
  const tools = Object.entries(TOOLS).map(([name, source]) => ({ name, parameters: SEAT, source }));
  const tasks = Array.from({ length: plan.tasks }, (_, number) => {
    const seat = `${number}A`;
    return {
      id: `task-${number}`,
      input: `I would like seat ${seat}.`,
      solution: [...tools.map(({ name }) => ({ call: name, args: { seat } })), { say: `Seat ${seat} is yours.` }],
      graders: [{ name: "has the seat", type: "state", expect: { taken: [seat] } }],
    };
  });
  return written(folder, "world.json", {
    format: "tracegrade/suite",
    version: 1,
    name: "Seats",
    world: { instructions: "You give out seats.", state: { taken: [] }, tools },
    agents: [{ name: "Careful", type: "scripted", script: "careful" }],
    tasks,
  });
}

/** A record with one label for each trace, chained as docs/record.md says. */
export function labelRecord({ folder, counts }) {
  const time = Date.UTC(2025, 0);
  const draw = { kind: "hand", id: "all", seed: 0, stratum: "all" };
  const lines = [];
  let hash = "0".repeat(64);
  for (let n = 1; n <= counts.traces; n++) {
    const after = { trace: `${time}/trace-${n}`, question: "Did it pass?", value: "pass", rater: "script", time, draw };
    const entry = { n, time: new Date(time), kind: "label", after, prev: hash };
    hash = createHash("sha256").update(JSON.stringify(entry)).digest("hex");
    lines.push(JSON.stringify({ ...entry, hash }));
  }
  lines.push(JSON.stringify({ kind: "end", entries: counts.traces, hash }));
  return { path: written(folder, "record.jsonl", `${lines.join("\n")}\n`), hash };
}
