import { expect, test } from "vitest";
import { call, grade, statusOf } from "../test-traces.ts";

const type = "expected-calls";
const key = { actions: [{ name: "cancel", kwargs: { id: 1 } }] };

test.each([
  [key],
  [[{ tool: "cancel", args: { id: 1 } }]],
  [{ tool_calls: [{ function: { name: "cancel", arguments: '{"id":1}' } }] }],
  [
    {
      actions: [
        { name: "cancel", arguments: { id: 1, why: "x" }, compare_args: ["id"] },
        { name: "reboot", requestor: "user" },
      ],
    },
  ],
])("reads the calls in %j", (expected) => {
  expect(statusOf({ type }, [call("cancel", { id: 1 })], expected)).toBe("pass");
  expect(statusOf({ type }, [call("cancel", { id: 2 })], expected)).toBe("fail");
});

test.each([[undefined], ["cancel"], [["cancel"]], [{ actions: null }], [[{ name: "cancel", args: "{" }]]])(
  "is unscored where the task expects %j",
  (expected) => expect(statusOf({ type }, [call("cancel")], expected)).toBe("unscored"),
);

test("names what is missing, what is extra, and what differs", () => {
  expect(grade({ type }, [call("book"), call("book")], key)).toMatchObject({
    reason: "Missing: cancel. Extra: book (twice).",
    steps: [0, 1],
  });
  expect(grade({ type }, [call("cancel", { id: 2 })], key).reason).toBe("Called cancel, but id is 2 (expected 1).");
});

test("counts only the chosen tools' calls that did not fail", () => {
  const steps = [call("get"), call("cancel", { id: 1 }, { error: true }), call("cancel", { id: 2 })];
  expect(statusOf({ type, namesOnly: true }, steps, key)).toBe("fail");
  expect(statusOf({ type, namesOnly: true, ignore: ["get"] }, steps, key)).toBe("pass");
  expect(statusOf({ type, namesOnly: true, tools: ["cancel"] }, steps, key)).toBe("pass");
  expect(statusOf({ type, tools: ["cancel"] }, steps, key)).toBe("fail");
});

test("an empty list expects no calls", () => {
  expect(statusOf({ type }, "No.", { actions: [] })).toBe("pass");
  expect(statusOf({ type }, [call("cancel")], { actions: [] })).toBe("fail");
});

test("unreadable arguments are unscored only where they would decide", () => {
  const unread = call("cancel", {}, { rawArgs: "{" });
  expect(statusOf({ type }, [unread], key)).toBe("unscored");
  expect(statusOf({ type }, [unread, call("book")], key)).toBe("fail");
});
