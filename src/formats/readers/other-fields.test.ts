import { expect, test } from "vitest";
import { summarise } from "../summary.ts";
import { openaiChat } from "./openai-chat.ts";

const read = (fields) => openaiChat.read({ messages: [{ role: "user", content: "Hi" }], ...fields })[0];

test("plain fields beside the messages stay, and a category and tags become tags", () => {
  const trace = read({ task_id: "a", expected: "b", category: "refund", tags: ["eu", {}], metadata: { hard: true } });
  expect(trace.metadata).toEqual({ category: "refund", tags: ["eu"], hard: true });
  expect(summarise(trace).tags).toEqual(["refund", "eu"]);
  expect(summarise(read({ tags: "eu, vip,,eu" })).tags).toEqual(["eu", "vip"]);
});

test("a recorded success, pass or score is a score, unless `scores` has that name", () => {
  expect(read({ success: false, score: 0.5, passed: "maybe" }).scores).toEqual({ success: 0, score: 0.5 });
  expect(read({ passed: true, scores: { passed: 0.5 } }).scores).toEqual({ passed: 0.5 });
});

test("keys, headers and nested or long values do not", () => {
  const names = ["key", "api_key", "openaiKey", "Authorization", "token", "headers", "base_url", "cookie"];
  const secrets = Object.fromEntries(names.map((name) => [name, "x"]));
  expect(read({ ...secrets, metadata: secrets, extra: { a: 1 }, long: "x".repeat(201) }).metadata).toBeUndefined();
});
