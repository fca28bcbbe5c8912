import fc from "fast-check";
import { expect, test } from "vitest";
import { readRecord } from "../read.ts";

const positions = Array.from({ length: 30 }, (_, position) => position);
const orders = fc.shuffledSubarray(positions, { minLength: positions.length });

test.each([
  ["id", (position) => ({ tool_call_id: `c${position}` })],
  ["name", (position) => ({ name: `tool${position}` })],
])("results in any order find their calls by %s, also where a later round uses the same again", (_, pointer) => {
  const round = (order, label) => [
    {
      role: "assistant",
      tool_calls: positions.map((position) => ({ id: `c${position}`, function: { name: `tool${position}` } })),
    },
    ...order.map((position) => ({ role: "tool", content: `${label}${position}`, ...pointer(position) })),
  ];
  fc.assert(
    fc.property(orders, orders, (first, second) => {
      const [trace] = readRecord([...round(first.slice(1), "a"), ...round(second, "b")]);
      expect(trace.toolCalls.map((call) => call.result)).toEqual([
        ...positions.map((position) => (position === first[0] ? undefined : `a${position}`)),
        ...positions.map((position) => `b${position}`),
      ]);
    }),
    { seed: 1, numRuns: 30 },
  );
});
