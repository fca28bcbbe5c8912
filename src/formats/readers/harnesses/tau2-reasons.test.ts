import { expect, test } from "vitest";
import { scoreReasons } from "./tau2-reasons.ts";

const criteria = { nl_assertions: ["No refund is given."] };

test("names only the checks that count towards the reward, and marks aims that were not checked", () => {
  const info = {
    reward: 0,
    reward_basis: ["DB", "COMMUNICATE"],
    db_check: { db_match: true },
    action_checks: [{ action: { name: "renew" }, action_match: false }],
    communicate_checks: [
      { info: "4", met: false },
      { info: "5", met: true },
    ],
  };
  expect(scoreReasons(info, criteria)).toEqual({
    reward: "The agent never said “4”. The task's aims, which the harness did not check: “No refund is given.”",
    COMMUNICATE: "The agent never said “4”.",
  });
});

test("an aim that was checked is told as failed, and a full reward needs no reason", () => {
  const info = { reward: 0, nl_assertions: [{ nl_assertion: "No refund is given.", met: false }] };
  expect(scoreReasons(info, criteria)?.reward).toBe("Not met: “No refund is given.”");
  expect(scoreReasons({ ...info, reward: 1 }, criteria)).toBeUndefined();
});
