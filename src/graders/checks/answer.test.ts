import { describe, expect, test } from "vitest";
import { call, grade, says, statusOf, traceOf, user } from "../test-traces.ts";

test("the goal needs a final answer, the tool and the fact", () => {
  const goal = { type: "goal", tool: "refund", fact: "INV-7" } as const;
  expect(grade(goal, [user("Hi"), call("refund"), says("Refunded inv–7.")])).toMatchObject({
    status: "pass",
    steps: [1, 2],
  });
  expect(grade(goal, [says("Refunding INV-7."), call("refund")]).reason).toBe(
    "There is no answer after the last call.",
  );
  expect(grade(goal, "Done.").reason).toBe("Never called refund. The answer lacks “INV-7”.");
  expect(grade({ type: "goal" }, [user("Hi")])).toEqual({ status: "fail", reason: "The agent gave no answer." });
});

describe("text", () => {
  test.each([
    ["PARIS", "paris"],
    ["Cafe\u0301", "café"],
    ["ＡＢ１", "ab1"],
    ["5\u20117 — 9 − 1", "5-7 - 9 - 1"],
    ["“it’s”", `"it's"`],
    ["a \n\t b\u00a0c", "a b c"],
    ["STRASSE", "straße"],
    ["ΟΔΟΣ", "οδοσ"],
  ])("%j equals %j unless exact", (answer, value) => {
    for (const type of ["answer-equals", "answer-contains"] as const) {
      expect(statusOf({ type, value }, answer)).toBe("pass");
      expect(statusOf({ type, value, exact: true }, answer)).toBe("fail");
    }
  });

  test("equals is not contains, and accents count", () => {
    expect(grade({ type: "answer-equals", value: "Oslo" }, "In Oslo").reason).toBe(
      "The answer is “In Oslo”, not “Oslo”.",
    );
    expect(statusOf({ type: "answer-contains", value: "Oslo" }, "In Oslo")).toBe("pass");
    expect(statusOf({ type: "answer-contains", value: "cafe" }, "café")).toBe("fail");
  });

  test.each([
    ["oslo", "pass"],
    [0, "pass"],
    ["Lima", "fail"],
    [undefined, "unscored"],
    [" ", "unscored"],
    [null, "unscored"],
    [{ city: "Oslo" }, "unscored"],
  ])("with no value, the expected %j gives %s", (expected, status) => {
    expect(statusOf({ type: "answer-contains" }, "Oslo, 0 degrees", expected)).toBe(status);
  });

  test("a pattern takes its flags and quotes its match", () => {
    expect(grade({ type: "answer-matches", pattern: "a\\d", flags: "i" }, "Gate A4").reason).toContain("“A4”");
    expect(statusOf({ type: "answer-matches", pattern: "a\\d" }, "Gate A4")).toBe("fail");
  });
});

describe("numbers", () => {
  test.each([
    ["From 3 we get 42.", 42, "pass"],
    ["42, or rather 3", 42, "fail"],
    ["$1,234.50", 1234.5, "pass"],
    ["1,234", 234, "fail"],
    ["1,2,3", 3, "pass"],
    ["1,2345", 2345, "pass"],
    ["5-7", 7, "pass"],
    ["5%–7%", 7, "pass"],
    ["INV-4412", 4412, "pass"],
    ["It is -7", -7, "pass"],
    ["It is −7", 7, "fail"],
    ["-$7", -7, "pass"],
    ["$-7", -7, "pass"],
    ["about .5", 0.5, "pass"],
    ["Well...5", 5, "pass"],
    ["1.5e3", 1500, "pass"],
    ["3.14", Math.PI, "pass"],
    ["3.1416", Math.PI, "pass"],
    ["3.1415", Math.PI, "fail"],
    ["3.1", Math.PI, "fail"],
    ["3", Math.PI, "fail"],
    ["0.01", 0.0149, "fail"],
    ["0.015", 0.0149, "pass"],
    ["0.00", 0.001, "fail"],
    ["0.10", 0.104, "pass"],
    ["2.68", 2.675, "pass"],
    ["0.3", 0.1 + 0.2, "pass"],
    ["9007199254740990", 9007199254740991, "fail"],
    ["1e999", 1, "fail"],
    ["none", 0, "fail"],
  ])("%j against %d: %s", (answer, value, status) => {
    expect(statusOf({ type: "answer-number", value }, answer)).toBe(status);
  });

  test("a tolerance includes its ends, and 0 allows no rounding", () => {
    expect(statusOf({ type: "answer-number", value: 1, tolerance: 0.1 }, "1.1")).toBe("pass");
    expect(statusOf({ type: "answer-number", value: 1, tolerance: 0.1 }, "1.1001")).toBe("fail");
    expect(statusOf({ type: "answer-number", value: Math.PI, tolerance: 0 }, "3.14")).toBe("fail");
  });

  test("whole numbers past 2^53 are compared by every digit", () => {
    const wanted = "12345678901234567892";
    expect(statusOf({ type: "answer-number" }, "12,345,678,901,234,567,892", wanted)).toBe("pass");
    expect(grade({ type: "answer-number" }, "12345678901234567891", wanted).reason).toContain(`not ${wanted}`);
    expect(statusOf({ type: "answer-number", tolerance: 1 }, "12345678901234567891", wanted)).toBe("pass");
    expect(statusOf({ type: "answer-number" }, "9007199254740993", "9007199254740992")).toBe("fail");
  });

  test("the expected value may be a number written as text, but not prose", () => {
    expect(statusOf({ type: "answer-number" }, "1234", "$1,234")).toBe("pass");
    expect(statusOf({ type: "answer-number" }, "7", "5 or 7")).toBe("unscored");
    expect(statusOf({ type: "answer-number" }, "0", "")).toBe("unscored");
  });
});

describe("JSON", () => {
  test.each([
    ['{"b": 2, "ok": true}', "pass"],
    ['Here:\n```json\n{"ok": true}\n```', "pass"],
    ['See [1] and {braces}, a 5" nail [or {"ok": true, "s": "}\\"{"}]', "pass"],
    ['{"ok": "true"}', "fail"],
    ['{"inner": {"ok": true}}', "fail"],
    ['{"inner": {"ok": true}, "cut', "fail"],
    ["{ok: true}", "fail"],
  ])("%j: %s", (answer, status) => {
    expect(statusOf({ type: "answer-json", value: { ok: true } }, answer)).toBe(status);
  });

  test("a bare or fenced scalar is JSON", () => {
    expect(statusOf({ type: "answer-json", value: null }, "null")).toBe("pass");
    expect(statusOf({ type: "answer-json", value: 4 }, "So:\n```json\n4\n```")).toBe("pass");
  });

  test("the differences are those of the longest value", () => {
    const verdict = grade({ type: "answer-json", value: { total: 5 } }, 'It is {"total": 9} [1]');
    expect(verdict.differences).toEqual([{ path: "total", expected: "5", actual: "9" }]);
  });

  test("a schema's breach is named with its path", () => {
    const schema = { properties: { n: { $ref: "#/$defs/n" } }, required: ["n"], $defs: { n: { type: "integer" } } };
    expect(statusOf({ type: "answer-json", schema }, '{"n": 1}')).toBe("pass");
    expect(grade({ type: "answer-json", schema }, '{"n": "1"}').reason).toMatch(/schema at n: .*integer/);
    expect(grade({ type: "answer-json", schema }, "{}").reason).toContain('"n"');
    expect(statusOf({ type: "answer-json", schema: { $ref: "#/nowhere" } }, "{}")).toBe("error");
  });
});

describe("the outcome", () => {
  const ended = traceOf([], { outcome: { amount: 900, rows: [{ id: 1 }], note: null } });

  test("matches as a subset, or shows each path that differs", () => {
    expect(statusOf({ type: "state", expect: { rows: [{}], note: null } }, ended)).toBe("pass");
    expect(statusOf({ type: "state" }, ended, { amount: 900 })).toBe("pass");
    expect(grade({ type: "state", expect: { amount: 5, rows: [{ id: 2 }], gone: null } }, ended).differences).toEqual([
      { path: "amount", expected: "5", actual: "900" },
      { path: "rows[0].id", expected: "2", actual: "1" },
      { path: "gone", expected: "null" },
    ]);
  });

  test("a misspelt path fails, and is named", () => {
    const verdict = grade({ type: "state", expect: { amuont: 5 } }, ended);
    expect(verdict).toMatchObject({ status: "fail", reason: "In the end state, amuont is missing (expected 5)." });
  });

  test("is unscored where either side is missing", () => {
    expect(statusOf({ type: "state", expect: { a: 1 } }, "Done")).toBe("unscored");
    expect(statusOf({ type: "state" }, ended)).toBe("unscored");
    expect(statusOf({ type: "state" }, ended, {})).toBe("unscored");
  });

  test("a recorded score must exist and reach the minimum", () => {
    const trace = traceOf([], { scores: { reward: 0.5 } });
    expect(statusOf({ type: "recorded", score: "reward", min: 0.5 }, trace)).toBe("pass");
    expect(statusOf({ type: "recorded", score: "reward", min: 1 }, trace)).toBe("fail");
    expect(statusOf({ type: "recorded", score: "constructor", min: 0 }, trace)).toBe("unscored");
  });
});

describe("said it, did it", () => {
  const backed = { type: "claim-backed" as const, claims: ["refunded"], tool: "refund" };

  test.each([
    "I have refunded it.",
    "No problem I refunded it",
    "It is refunded, anything else?",
    "It is refunded. Anything else?",
    "I could not cancel it, but I refunded it.",
    "Refunded with no fee.",
    "I refunded the order that did not arrive.",
    "Not cancelled\nRefunded",
    "Don't worry I refunded it.",
    "I not only refunded it.",
    "The item that did not arrive was refunded.",
    "The parcel which never came on time has been refunded.",
    "The order you didn't receive is refunded.",
    "It was not refunded before. Now it is refunded.",
  ])("%j is a claim", (answer) => expect(statusOf(backed, answer)).toBe("fail"));

  test.each([
    "I haven’t refunded it.",
    "Nothing was refunded.",
    "Do you want it refunded?",
    "Should it be refunded, or kept?",
    "It stays unrefunded.",
    "It is **not** refunded.",
    "Don't worry it was not refunded.",
    "This is the item that was not refunded.",
    "I fear that does not mean it was refunded.",
    "I can't confirm that it was refunded.",
  ])("%j is none", (answer) => expect(statusOf(backed, answer)).toBe("pass"));

  test.each(["has been **refunded**", "_has been_ refunded", "has `been` refunded", "__has been refunded__"])(
    "Markdown within a phrase hides no claim: %s",
    (words) => expect(statusOf({ ...backed, claims: ["has been refunded"] }, `It ${words}.`)).toBe("fail"),
  );

  test("a denial may follow the phrase", () => {
    expect(statusOf({ ...backed, claims: ["refund"] }, "The refund was not sent.")).toBe("pass");
  });

  test("only a call that succeeded, or the outcome, backs it", () => {
    const claim = says("Refunded.");
    expect(grade(backed, [call("refund"), claim])).toMatchObject({ status: "pass", steps: [0, 1] });
    expect(statusOf(backed, [call("refund", {}, { error: true }), claim])).toBe("fail");
    expect(statusOf(backed, [call("refund", {}, { result: undefined }), claim])).toBe("unscored");
    expect(statusOf({ ...backed, args: { id: 7 } }, [call("refund", { id: 8 }), claim])).toBe("fail");
    const either = { ...backed, expect: { paid: true } };
    expect(statusOf(either, traceOf([claim], { outcome: { paid: true } }))).toBe("pass");
    expect(statusOf(either, traceOf([claim], { outcome: { paid: false } }))).toBe("fail");
    expect(statusOf(either, [claim])).toBe("unscored");
  });
});
