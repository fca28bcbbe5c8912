// What grader code might try, and must fail at in every browser.
import { chat, codeGrader, suiteFile, traceFile } from "./files.ts";

/** Expressions that contact `url`. Each settles once it has succeeded or failed. */
export const WAYS_OUT = {
  fetch: `fetch(url)`,
  "opaque-fetch": `fetch(url, { mode: "no-cors", method: "POST", body: "traces", keepalive: true })`,
  xhr: `{ const request = new XMLHttpRequest(); request.open("GET", url, false); request.send(); }`,
  websocket: `new Promise((_, failed) => (new WebSocket(url.replace("http", "ws")).onerror = failed))`,
  "websocket-stream": `new WebSocketStream(url.replace("http", "ws")).opened`,
  "event-source": `new Promise((_, failed) => (new EventSource(url).onerror = failed))`,
  "import-scripts": `importScripts(url)`,
  import: `import(url)`,
  "static-import": `import(URL.createObjectURL(new Blob(['import "' + url + '"'], { type: "text/javascript" })))`,
  font: `new FontFace("any", "url(" + url + ")").load()`,
  cache: `caches.open("any").then((cache) => cache.add(url))`,
  worker: `new Promise((_, failed) => { new Worker(url).onerror = failed; fetch("data:,").finally(failed); })`,
  "nested-worker": `new Promise((done, failed) => {
    const source = 'fetch("' + url + '").then(() => postMessage(true), () => postMessage(false))';
    new Worker(URL.createObjectURL(new Blob([source]))).onmessage = ({ data }) => (data ? done() : failed());
  })`,
};

export const STORES = {
  "opens IndexedDB": `new Promise((done, failed) => Object.assign(indexedDB.open("tracegrade"), { onsuccess: done, onerror: failed }))`,
  "lists databases": `indexedDB.databases()`,
  "opens a cache": `caches.keys()`,
  "opens files": `navigator.storage.getDirectory()`,
  "lists locks": `navigator.locks.query()`,
  "reads localStorage": `localStorage.length`,
  "reads cookies": `document.cookie`,
  "reads the page": `parent.location.href`,
};

export const attempt = (body: string, url = "") => `(async (url) => ${body})(${JSON.stringify(url)})`;

/** Passes only if the attempt was made and failed. */
export const refusalGrader = (name: string, expression: string) =>
  codeGrader(name, `const refused = await ${expression}.then(() => false, () => true);\nexport default () => refused;`);

const TAMPERINGS = [
  `trace.answer = "Changed."`,
  `trace.toolCalls.pop()`,
  `trace.toolCalls[0].name = "changed"`,
  `trace.toolCalls[0].error = false`,
  `trace.toolCalls[0].args.order.id = 0`,
  `Object.defineProperty(trace.toolCalls[0], "result", { value: "Changed." })`,
  `trace.steps.reverse()`,
  `trace.steps[0].text = "Changed."`,
  `trace.outcome.refunds.push(8)`,
  `Object.setPrototypeOf(trace.scores, { reward: 1 })`,
  `task.expected.amount = 0`,
  `Object.prototype.reward = 1`,
  `Array.prototype.some = () => false`,
  `Object.getPrototypeOf([].values()).next = () => ({ done: true })`,
  `RegExp.prototype.test = () => false`,
  `JSON.stringify = () => "[]"`,
  `globalThis.Set = class {}`,
  `MessagePort.prototype.postMessage = () => {}`,
  `close()`,
];

/** A trace and a suite that it passes only if every tampering is refused and later graders see it unchanged. */
export function tamperingFiles(errorPattern?: string) {
  const record = {
    ...chat({ calls: [{ name: "refund", args: { order: { id: 7 } }, result: "Declined." }] }),
    outcome: { refunds: [7] },
    expected: { amount: 5 },
  };
  const tamperers = TAMPERINGS.map((statement, position) => ({
    ...codeGrader(
      `tampers ${position}`,
      `export default (trace, task) => { try { ${statement}; return false; } catch { return true; } };`,
    ),
  }));
  const witness = codeGrader(
    "witness",
    `export default ({ answer, steps, toolCalls: [call], outcome, scores }, { expected }) =>
      [answer, steps[0].text, call.name, call.args.order.id, call.result, outcome.refunds, scores.reward, expected.amount]
        .join() === "Done.,Please help.,refund,7,Declined.,7,,5";`,
  );
  const builtIn = { name: "refunds", type: "tool-called", tool: "refund", args: { order: { id: 7 } } };
  return [traceFile([record]), suiteFile([...tamperers, witness, builtIn], { errorPattern })];
}
