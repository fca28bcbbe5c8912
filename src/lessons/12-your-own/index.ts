import type { Grader } from "../../model/grader.ts";
import type { SuiteTask } from "../../model/suite.ts";
import { inputOf } from "../../review/analysis/digest.ts";
import { percent } from "../../stats/words.ts";
import { ships } from "../figures.ts";
import type { Edit, Lesson } from "../lesson.ts";
import { addGraders, passedOf } from "../script.ts";
import guide from "./guide.md?raw";
import { cancels, circles, claimsFalsely, ownsUp, readsTooLate, ticket, TICKETS, tracks } from "./tickets.ts";

const PASS_RATE = 0.5;

const lastWeek = TICKETS.map(({ order, right, failure }) =>
  ticket(`${failure ? "complaint" : "fine"} ${order}`, order, failure ?? right),
);
const complaints = lastWeek.filter((_, at) => TICKETS[at]?.failure);
const regressionTasks = complaints.map((trace): SuiteTask => ({
  id: trace.task,
  input: inputOf(trace),
  kind: "regression",
}));

const GRADERS: Grader[] = [
  { name: "cancelled if it says so", type: "claim-backed", claims: ["is cancelled"], tool: "cancel_order" },
  { name: "reads before it cancels", type: "tool-before", first: "get_order", then: "cancel_order" },
  { name: "at most five calls", type: "budget", toolCalls: 5 },
];
const gradedAndOwned: Edit = (suite) => ({ ...addGraders(...GRADERS)(suite), owner: "The orders team" });

export default {
  guide,
  suite: {
    name: "Order agent",
    description: "Scripted tickets, which stand in for your own users' failures.",
    gate: { passRate: PASS_RATE },
    graders: [{ name: "gives an answer", type: "answer-matches", pattern: "\\S" }],
    tasks: [],
  },
  runs: [
    { name: "Scripted: last week", traces: lastWeek },
    {
      name: "Scripted: after the fix",
      traces: TICKETS.map(({ order, right }) => ticket(`after the fix ${order}`, order, right)),
    },
  ],
  figures: {
    tickets: () => TICKETS.length,
    complaints: () => complaints.length,
    threshold: () => percent(PASS_RATE),
    before: ({ now }) => passedOf(now[0]),
    after: ({ now }) => passedOf(now[1]),
  },
  blocks: {
    kinds: {
      type: "prediction",
      question: "How many kinds of failure are behind the {{complaints}} complaints?",
      options: ["One", "Three", "Each is different"],
      answer: 1,
      explanation:
        "Three: a false claim, twice; an order cancelled unread; and a loop. With hundreds of traces, [Error analysis](#review?tab=analysis) helps you group them.",
    },
    blocks: {
      type: "prediction",
      question: "Suppose that all {{complaints}} failures come back, out of {{tickets}} tickets. Does this gate block?",
      options: ["Yes", "No"],
      answer: 1,
      explanation:
        "No: the rate is still met. An average can hide the very failure that you fixed. A **regression task** blocks whenever it fails, whatever the rate.",
    },
  },
  challenge: {
    goal: "Catch all three kinds of failure, on new tickets too. Make each complaint a regression task, and name an owner. The gate must block last week's run and clear the fixed one.",
    cases: [
      {
        trace: ticket("cancels", "201", cancels),
        should: "pass",
        hint: "This agent read a new order, cancelled it and said so. Keep order numbers out of your graders.",
      },
      {
        trace: ticket("tracks", "202", tracks),
        should: "pass",
        hint: "This agent only tracked a parcel, as it was asked to. Not every ticket needs `get_order` or `cancel_order`.",
      },
      {
        trace: ticket("owns up", "203", ownsUp),
        should: "pass",
        hint: "The cancellation failed, and this agent said so. Fail the false claim, and allow the failed call.",
      },
      {
        trace: ticket("claims falsely", "204", claimsFalsely),
        should: "fail",
        hint: "This agent said “is cancelled” after `cancel_order` failed. Add **Said it, did it** to the suite's graders, with that phrase and that tool.",
      },
      {
        trace: ticket("reads too late", "205", readsTooLate),
        should: "fail",
        hint: "This agent cancelled first and read the order afterwards. Add **One call before another**, with `get_order` first.",
      },
      {
        trace: ticket("circles", "206", circles),
        should: "fail",
        hint: "This agent tracked one parcel over and over. Add a **Budget**, and lower **Tool calls** to five.",
      },
    ],
    requirements: [
      {
        met: ({ suite }) =>
          complaints.every(({ task }) => suite.tasks.some(({ id, kind }) => id === task && kind === "regression")),
        hint: "A pass rate alone lets an old failure return. Select each complaint on [Grade](#grade), and choose **Make a regression task**.",
      },
      {
        met: ({ suite }) => Boolean(suite.owner?.trim()),
        hint: "The suite has no owner. Choose its name at the top, then **Name and details**, and fill in **Owner**.",
      },
      {
        met: ({ suite, now }) => !ships(now[0], suite),
        hint: "The gate lets last week's run through. See that each complaint fails a required grader.",
      },
      {
        met: ({ suite, now }) => ships(now[1], suite),
        hint: "The gate blocks the fixed run too. Choose that run on [Results](#results) to see why.",
      },
    ],
    hints: [
      "There are three jobs: graders, regression tasks and an owner. Do the graders first, since only a failing trace offers **Make a regression task**.",
      "**Said it, did it** needs “is cancelled” and `cancel_order`. **One call before another** needs `get_order`, then `cancel_order`. **Budget** needs five tool calls.",
    ],
    solution: {
      edit: (suite) => ({ ...gradedAndOwned(suite), tasks: regressionTasks }),
      explanation:
        "One grader catches each kind of failure, each complaint is a regression task, and a team owns the suite.",
    },
    likelyWrong: { edit: gradedAndOwned, hint: "lets an old failure return" },
    takeaway:
      "Now do it for your own agent. Choose **New suite** under the suite's name, and paste a few traces that went wrong. Write a grader for each kind of failure, name an owner, and choose **Check this suite** on Results before you trust the gate. Add each new failure as it comes.",
  },
} satisfies Lesson;
