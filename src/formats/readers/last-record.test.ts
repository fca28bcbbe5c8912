import { expect, test, vi } from "vitest";
import { onceForEachRecord } from "./last-record.ts";

test("a look is shared while one record is at hand, and is not kept afterwards", async () => {
  const look = vi.fn((record) => record.name);
  const nameOf = onceForEachRecord(look);
  const [first, second] = [{ name: "a" }, { name: "b" }];
  expect([first, first, second, second].map((record) => nameOf(record))).toEqual(["a", "a", "b", "b"]);
  expect(look).toHaveBeenCalledTimes(2);

  await Promise.resolve();
  nameOf(second);
  expect(look).toHaveBeenCalledTimes(3);
});
