import { expect, test } from "vitest";
import { expectedCalls } from "../../graders/checks/expected-calls.ts";
import { causeOfFailure, exampleOf } from "./causes.ts";

const nameOf = (digest, said = {}) =>
  causeOfFailure({ asked: "", answer: "You're welcome!", ...digest }, { tags: [], notes: [], graders: [], ...said })
    .name;

test("one error with other amounts is one cause, and another error is another", () => {
  const errors = ["pay_v2: 30 short on card_1", "pay_v2: 45 short on card_7", "pay_v2: no such card"];
  expect(errors.map((trouble) => nameOf({ trouble }))).toEqual([
    "pay_v2: … short on …",
    "pay_v2: … short on …",
    "pay_v2: no such card",
  ]);
});

test("a trace with no error goes by its calls, and not by its goodbye", () => {
  expect(nameOf({ lastCall: "cancel" })).toBe("No error shown; the last call was cancel");
  expect(nameOf({})).toBe("No error shown; it made no call");
});

test("a tag comes before a grader, and a grader before an error", () => {
  const graders = [{ name: "polite", reason: "Curt." }];
  expect(nameOf({ trouble: "Crashed" }, { graders })).toBe("Failed “polite”");
  expect(nameOf({ trouble: "Crashed" }, { graders, tags: ["rude"] })).toBe("Tagged rude");
});

test("an example comes with how many match it", () => {
  expect(exampleOf(["a", "b", "", "b", "", ""])).toEqual({ text: "b", matches: 2 });
  expect(exampleOf([""])).toBeUndefined();
});

test.each([
  [[], "missing pay.v2"],
  [[["look", 1]], "missing pay.v2"],
  [[["pay.v2", 2]], "wrong arguments to pay.v2"],
  [
    [
      ["pay.v2", 1],
      ["look", 1],
      ["look", 2],
      ["mail", 1],
    ],
    "extra look",
  ],
  [
    [
      ["pay.v2", 1],
      ["a", 1],
      ["b", 1],
      ["c", 1],
    ],
    "extra a",
  ],
])("failures against expected calls are counted by their first fault: %j", (calls, fault) => {
  const grader = { name: "key", type: "expected-calls" };
  const toolCalls = calls.map(([name, id], step) => ({ kind: "tool", name, args: { id }, step, batch: step }));
  const { reason } = expectedCalls(grader)({ toolCalls }, { expected: [{ name: "pay.v2", arguments: { id: 1 } }] });
  expect(nameOf({}, { graders: [{ ...grader, reason }] })).toBe(`Failed “key”: ${fault}`);
});

test("a reply that lacks a text is told apart by what it says, unless it is blank or follows calls", () => {
  const graders = [{ name: "right", type: "answer-contains", reason: "Lacks it." }];
  const detailOf = (digest) => causeOfFailure({ asked: "", ...digest }, { tags: [], notes: [], graders }).detail;
  const digests = [{ answer: "Sorry, no." }, { answer: "" }, { answer: "Bye!", lastCall: "pay" }];
  expect(digests.map(detailOf)).toEqual(["“Sorry, no.”", "Lacks it.", "Lacks it."]);
});
