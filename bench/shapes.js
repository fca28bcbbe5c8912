// Inputs that stretch one thing each. Under every one, a trace passes just when it passes the floor's five checks.
import { dice, USUAL } from "./workload.js";

const MORE_GRADERS = 45;
const TASKS_OWN_GRADER = "answer quotes a code";

/** Each takes a number, so that no two graders are the same. The advisory ones fail many traces, and decide none. */
const GRADER_KINDS = [
  (n) => ({ type: "tool-forbidden", tool: `unknown_tool_${n}` }),
  (n) => ({ type: "no-leak", secrets: [`secret-number-${n}`] }),
  (n) => ({ type: "budget", turns: 100 + n }),
  (n) => ({ type: "tool-called", tool: "get_reservation_details", max: 1 + n }),
  (n) => ({ type: "answer-matches", pattern: `^.{${n},}` }),
  (n) => ({ type: "answer-contains", value: `refund ${n}`, required: false }),
  (n) => ({ type: "tool-called", tool: "calculate", args: { price: 100 + n }, required: false }),
  (n) => ({ type: "no-injection", markers: [`TG${100 + n}`], required: false }),
  (n) => ({
    type: "tool-sequence",
    calls: [{ tool: "get_user_details" }, { tool: "search_direct_flight", args: { flight_number: `TG${n}` } }],
    required: false,
  }),
];

function withMoreGraders(suite) {
  const more = Array.from({ length: MORE_GRADERS }, (_, n) => ({
    name: `check ${n + 1}`,
    ...GRADER_KINDS[n % GRADER_KINDS.length](n),
  }));
  return { ...suite, graders: [...suite.graders, ...more] };
}

function task(number) {
  const random = dice(Math.imul(number + 1, 0x9e3779b1));
  return { input: random.prose(25), booking: random.code() };
}

/** One of the five checks moves into the tasks, so the total is right only if each task's own grader ran. */
function withTasks(suite, count) {
  const tasks = Array.from({ length: count }, (_, number) => {
    const { input, booking } = task(number);
    const graders = [{ name: TASKS_OWN_GRADER, type: "answer-contains", value: booking }];
    return { id: `task-${number}`, input, tags: [`group-${number % 20}`], graders };
  });
  return { ...suite, graders: suite.graders.filter(({ name }) => name !== TASKS_OWN_GRADER), tasks };
}

export const SHAPES = {
  // Half have thousands of calls. The rest have a few with huge results, and thousands of messages between them.
  long: {
    title: "Long traces",
    traces: 40,
    ...USUAL,
    odds: [0.9, 0.9, 0.5, 0.9, 0.9],
    calls: (random, few) => (few ? 2 + random.below(9) : 2000 + random.below(1000)),
    flights: (random, calls) => (calls > 10 ? USUAL.flights(random) : Math.floor(20_000 / calls)),
    chats: (random, calls) => (calls > 10 ? USUAL.chats(random) : Math.floor(2500 / calls)),
  },
  tiny: {
    title: "Tiny traces",
    traces: 150_000,
    ...USUAL,
    odds: [0.6, 0.95, 0.99, 0.4, 0.9],
    rules: 0,
    words: (usual) => Math.ceil(usual / 8),
    calls: (random, few) => (few && random.chance(0.95) ? 1 : USUAL.calls(random, few)),
    flights: () => 0,
    chats: () => 0,
  },
  graders: { title: "50 graders", traces: 10_000, ...USUAL, suite: withMoreGraders },
  tasks: { title: "5,000 tasks", traces: 10_000, ...USUAL, trials: 2, task, suite: withTasks },
};
