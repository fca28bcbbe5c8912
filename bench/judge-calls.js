// A judge's calls against a scripted provider on loopback, which takes a fixed time over each.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expectCounts } from "./column.js";
import { written } from "./input.js";

export const MOST_JUDGE_CALLS = 1000;
const LATENCY_MS = 200;
/** The default, in the page and on the command line. */
const CONCURRENCY = 6;
const RUDE = "Find it yourself.";
const HEADERS = {
  "content-type": "application/json",
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "*, authorization",
  "access-control-max-age": "600",
};

function reply(prompt) {
  const content = `Scripted.\nVERDICT: ${prompt.includes(RUDE) ? "FAIL" : "PASS"}`;
  return {
    choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }],
    usage: { prompt_tokens: 400, completion_tokens: 20 },
  };
}

function writeFiles(folder, calls) {
  const judge = { name: "Polite", type: "judge", criterion: "The answer is polite.", model: "compatible/scripted" };
  const suite = { format: "tracegrade/suite", version: 1, name: "Judge calls", graders: [judge], tasks: [] };
  const lines = Array.from({ length: calls }, (_, n) => {
    const answer = n % 2 ? RUDE : `Order ${n} is on its way.`;
    const messages = [
      { role: "user", content: `Where is order ${n}?` },
      { role: "assistant", content: answer },
    ];
    return JSON.stringify({ messages });
  });
  return { suite: written(folder, "judge.json", suite), file: written(folder, "judged.jsonl", lines.join("\n")) };
}

/** `judgeAll` gives the milliseconds that it took. The result is that time over the least possible. */
export async function timeJudging({ folder, counts }, judgeAll) {
  const calls = Math.min(counts.traces, MOST_JUDGE_CALLS);
  const seen = { calls: 0, atOnce: 0 };
  let inFlight = 0;
  const server = createServer(async (request, response) => {
    const send = (body) => response.writeHead(200, HEADERS).end(JSON.stringify(body));
    if (request.method !== "POST") return send({ data: [{ id: "scripted" }] });
    seen.calls++;
    seen.atOnce = Math.max(seen.atOnce, ++inFlight);
    const [prompt] = await Promise.all([text(request).catch(() => ""), sleep(LATENCY_MS)]);
    inFlight--;
    send(reply(prompt));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    const address = `http://127.0.0.1:${server.address().port}/v1`;
    const wanted = { traces: calls, passed: Math.ceil(calls / 2) };
    const ms = await judgeAll({ ...writeFiles(folder, calls), address, counts: wanted });
    expectCounts(seen, { calls, atOnce: Math.min(calls, CONCURRENCY) });
    return ms / (Math.ceil(calls / CONCURRENCY) * LATENCY_MS);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
