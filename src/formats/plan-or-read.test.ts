import { expect, test } from "vitest";
import { planOrRead } from "./plan-or-read.ts";

const record = (length: number) => JSON.stringify({ messages: [{ role: "user", content: "x".repeat(length) }] });
const plan = (text: string, alone = false) => planOrRead(new Blob([text]), async (blob) => blob, alone);

test("a large document, or a small file that came alone, is read as it is planned, and other files are left for later", async () => {
  const large = record(1_100_000);
  expect(await plan(large)).toMatchObject({ ready: { formats: ["OpenAI chat"], chunks: [{ summaries: [{}] }] } });
  expect(await plan(record(9))).toMatchObject({ kind: "traces" });
  expect(await plan(record(9), true)).toMatchObject({ ready: { chunks: [{ summaries: [{}] }] } });
  expect(await plan(`${large}\n${large}`)).toMatchObject({ kind: "traces" });
});
