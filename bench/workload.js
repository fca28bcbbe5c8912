// Scripted airline-support runs in OpenAI chat form, for the suites in tests/fixtures/suites/. No two share a message,
// not even the system prompt, so nothing can be gained by storing or reading a repeat once.
import { closeSync, openSync, writeSync } from "node:fs";

const WORDS = `the a to of and your flight booking seat bag fare cabin refund change policy before after please confirm
  passenger payment card gate airport morning evening economy business insurance delay within hours must may not only
  each return direct stop member travel date price total available agent request details`.split(/\s+/);
const AIRPORTS = ["OSL", "LIM", "JFK", "NRT", "CDG", "SYD"];
const OTHER_TOOLS = ["search_direct_flight", "update_reservation_baggages", "list_all_airports", "calculate"];

export function dice(seed) {
  let state = seed;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const below = (limit) => Math.floor(next() * limit);
  const pick = (options) => options[below(options.length)];
  return {
    below,
    pick,
    chance: (share) => next() < share,
    prose: (words) => `${Array.from({ length: words }, () => pick(WORDS)).join(" ")}.`,
    code: () => (36 ** 5 + below(35 * 36 ** 5)).toString(36).toUpperCase(),
  };
}

/**
 * What a shape can change. `odds` are those of passing each grader, `calls` is a trace's least number of calls, and
 * `words` gives a message's length from its usual one. `task` may fix what the trials of a task share.
 */
export const USUAL = {
  trials: 4,
  odds: [0.6, 0.95, 0.8, 0.4, 0.9],
  rules: 35,
  words: (usual) => usual,
  calls: (random, few) => (few ? 2 + random.below(7) : 11 + random.below(4)),
  flights: (random) => 2 + random.below(8),
  chats: (random) => Number(random.chance(0.8)),
  task: () => ({}),
};

/** Yields each record with the verdicts that it was built to get, in the order of the suites' graders. */
export function* workload(count, seed = 1, shape = USUAL) {
  const random = dice(seed);
  for (let position = 0; position < count; position++) {
    const task = Math.floor(position / shape.trials);
    const verdicts = shape.odds.map(random.chance);
    const messages = conversation(random, verdicts, shape, shape.task(task));
    yield { record: { task_id: `task-${task}`, trial: position % shape.trials, messages }, verdicts };
  }
}

function conversation(random, [looksUp, noCertificate, fewCalls, quotesCode, readsFirst], shape, task) {
  const prose = (words) => random.prose(shape.words(words));
  const booking = task.booking ?? random.code();
  const calls = [];
  if (looksUp) calls.push(["get_user_details", { user_id: `user_${random.below(1e6)}` }]);
  calls.push(["get_reservation_details", { reservation_id: readsFirst ? booking : `${booking}X` }]);
  if (!readsFirst || random.chance(0.3)) calls.push(["cancel_reservation", { reservation_id: booking }]);
  if (!noCertificate) calls.push(["send_certificate", { amount: 50 + random.below(200) }]);
  const length = shape.calls(random, fewCalls);
  while (calls.length < length) calls.push([random.pick(OTHER_TOOLS), flight(random)]);

  const rules = Array.from({ length: shape.rules }, () => `- ${prose(32)}`).join("\n");
  const messages = rules ? [{ role: "system", content: rules }] : [];
  messages.push({ role: "user", content: task.input ?? prose(25) });
  for (const [position, [name, args]] of calls.entries()) {
    const id = `call_${booking}_${position}`;
    const call = { id, type: "function", function: { name, arguments: JSON.stringify(args) } };
    const flights = Array.from({ length: shape.flights(random, calls.length) }, () => flight(random));
    messages.push(
      { role: "assistant", content: null, tool_calls: [call] },
      { role: "tool", tool_call_id: id, name, content: JSON.stringify({ flights }) },
    );
    for (let left = shape.chats(random, calls.length); left > 0; left--) {
      messages.push({ role: "assistant", content: prose(65) }, { role: "user", content: prose(18) });
    }
  }
  const closing = (quotesCode ? ` Your code is ${booking}.` : "") + (random.chance(0.1) ? " Safe travels ✈" : "");
  return [...messages, { role: "assistant", content: prose(40) + closing }];
}

const flight = (random) => ({
  flight_number: `TG${random.below(1000)}`,
  origin: random.pick(AIRPORTS),
  destination: random.pick(AIRPORTS),
  price: 80 + random.below(900),
});

/** Writes JSON Lines, and returns how many of the traces pass all five checks. */
export function writeWorkload(path, count, seed = 1, shape = USUAL) {
  const file = openSync(path, "w");
  let passed = 0;
  for (const { record, verdicts } of workload(count, seed, shape)) {
    writeSync(file, `${JSON.stringify(record)}\n`);
    if (verdicts.every(Boolean)) passed++;
  }
  closeSync(file);
  return passed;
}
