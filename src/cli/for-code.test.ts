import { expect, test } from "vitest";
import { unpackWhole } from "../formats/chunk.ts";
import { readAll } from "../formats/read.ts";
import { toChunk } from "../formats/summary.ts";
import { forCode } from "./for-code.ts";

const call = { id: "a", function: { name: "refund", arguments: '{"order": {"id": 7}}' } };
const messages = [
  { role: "user", content: "Refund it." },
  { role: "assistant", tool_calls: [call] },
  { role: "tool", tool_call_id: "a", content: "done" },
];

test("code sees the same fields as in the page, and can change none", async () => {
  const { traces } = await readAll(new Blob([JSON.stringify({ messages })]));
  const [inPage] = await unpackWhole({ ...toChunk(traces), id: "a", names: '[["a", 0]]' });
  const shown = forCode(traces[0]);
  expect(Object.keys(shown).sort()).toEqual(Object.keys(inPage).sort());
  for (const trace of [shown, inPage]) {
    const { steps, toolCalls, scores } = trace;
    expect(steps[1]).toBe(toolCalls[0]);
    expect(
      [trace, steps, steps[0], toolCalls, toolCalls[0].args.order, scores].filter((one) => !Object.isFrozen(one)),
    ).toEqual([]);
  }
});
