// Times each reader beside the bare parsing of the same files. Usage: node bench/readers.js [MEGABYTES [PATTERN]]
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { BlobReader, TextWriter, ZipReader } from "@zip.js/zip.js/lib/zip-core-native.js";
import Papa from "papaparse";
import readWorkbook from "read-excel-file/universal";
import { build } from "vite";
import {
  chat,
  chatAsJson,
  evalArchive,
  jsonScalers,
  longSamples,
  otherJson,
  sessions,
  table,
  workbook,
  zipOf,
} from "./reader-inputs.js";
import { printTable } from "./table.js";

const ROOT = join(import.meta.dirname, "..");
const FIXTURES = join(ROOT, "tests/fixtures/formats");
const SMALL_MB = 1;
const WARMING_ROUNDS = 30;
const SMALL_ROUNDS = 100;
const SLOWEST_SHARE = 1 / 3;
const SAMPLE_COPIES = 50;
const ONE_TO_A_FILE = /Claude Code|Codex|Gemini CLI|SWE-agent|ATIF/i;
/**
 * Bytes of compact JSON for each value in real files, of which the fixtures have about 15. Each is the median of two to
 * eight files, or the lower of the middle two. Other formats keep their fixture's texts.
 */
const BYTES_PER_VALUE = {
  "Anthropic messages": 78,
  ATIF: 68,
  "Claude Code": 42,
  Codex: 86,
  "Gemini CLI": 128,
  Inspect: 47,
  Langfuse: 50,
  LangSmith: 38,
  "mini-swe-agent": 86,
  "OpenAI chat": 21,
  "OpenAI Responses": 26,
  "OpenTelemetry/OpenInference": 35,
  promptfoo: 24,
  "SWE-agent": 198,
  "tau-bench": 90,
  "tau2-bench": 39,
  "Vercel AI SDK": 24,
};

async function loadReaders(folder) {
  const input = Object.fromEntries(["read", "unpack"].map((name) => [name, join(ROOT, `src/formats/${name}.ts`)]));
  await build({
    root: ROOT,
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    ssr: { noExternal: true },
    build: { ssr: true, outDir: folder, emptyOutDir: false, rolldownOptions: { input } },
  });
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  const load = (name) => import(pathToFileURL(join(folder, `${name}.js`)).href);
  return { ...(await load("read")), ...(await load("unpack")) };
}

// Each floor starts from the same File as the reader does, so both pay for its bytes and their decoding.
const parseText = (text) => text.split("\n").map((line) => JSON.parse(line));
const unzip = async (file, parse) => {
  for (const entry of await new ZipReader(new BlobReader(file)).getEntries())
    parse(await entry.getData(new TextWriter()));
};
const FLOORS = {
  "JSON.parse": async (file) => parseText(await file.text()),
  "JSON.parse, as messages": async (file) => JSON.parse(await file.text()),
  "Papa Parse": async (file) => Papa.parse(await file.text()),
  "read-excel-file": (file) => readWorkbook(file),
  "zip.js, JSON.parse": (file) => unzip(file, parseText),
  "gunzip, JSON.parse": async (file) =>
    parseText(await new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).text()),
};

const folder = mkdtempSync(join(tmpdir(), "tracegrade-bench-"));
const { readAll, readInBatches, unpack } = await loadReaders(folder);

/** The number of traces. Throws if any record was skipped, which would flatter the reader. */
async function read(file) {
  let traces = 0;
  for (const plain of (await unpack([file])).files) {
    for await (const batch of readInBatches(plain)) {
      if (batch.skipped.length > 0) throw new Error(batch.skipped[0].cause);
      traces += batch.traces.length;
    }
  }
  return traces;
}

const filesOf = (contents) => contents.map((content, position) => new File([content], `input-${position}`));

async function tracesIn(contents) {
  let traces = 0;
  for (const file of filesOf(contents)) traces += await read(file);
  return traces;
}

/** A case for each format, from its largest JSON fixture, repeated in the first way that gives every copy's traces. */
async function jsonCases() {
  const cases = new Map();
  const fixtures = readdirSync(FIXTURES)
    .map((name) => ({ name, text: readFileSync(join(FIXTURES, name), "utf8") }))
    .filter(({ text }) => /^[{[]/.test(text))
    .sort((a, b) => b.text.length - a.text.length);
  for (const { name, text } of fixtures) {
    const { traces, formats } = await readAll(new File([text], name));
    if (cases.has(formats[0])) continue;
    const texts = traces.flatMap(({ steps }) => steps.flatMap((step) => step.text ?? step.result ?? []));
    const shape = { texts, bytesPerValue: BYTES_PER_VALUE[formats[0]] };
    if (ONE_TO_A_FILE.test(formats[0])) {
      const scale = sessions(text, shape);
      cases.set(formats[0], { scale, each: await tracesIn(scale(1)), floor: "JSON.parse" });
      continue;
    }
    for (const scale of jsonScalers(text, shape, traces.length)) {
      if ((await tracesIn(scale(3)).catch(() => 0)) !== 3 * traces.length) continue;
      cases.set(formats[0], { scale, each: traces.length, floor: "JSON.parse", text, shape });
      break;
    }
    if (!cases.has(formats[0])) throw new Error(`Copies of ${name} do not give its traces again.`);
  }
  return new Map([...cases].sort(([a], [b]) => a.localeCompare(b)));
}

function otherCases(json) {
  const packed = (format, floor, pack) => ({ ...json.get(format), floor, pack });
  return [
    [
      "Inspect .eval",
      { ...packed("Inspect", "zip.js, JSON.parse", evalArchive), scale: longSamples(json.get("Inspect")), each: 1 },
    ],
    [".gz", packed("OpenAI chat", "gunzip, JSON.parse", gzipSync)],
    [".zip", packed("OpenAI chat", "zip.js, JSON.parse", (text) => zipOf([["traces.jsonl", text]]))],
    ["CSV", { scale: table(","), each: 1, floor: "Papa Parse" }],
    ["TSV", { scale: table("\t"), each: 1, floor: "Papa Parse" }],
    [".xlsx", { scale: workbook, sizedAs: table(","), each: 1, floor: "read-excel-file" }],
    ["Other JSON", { scale: otherJson, each: 1, floor: "JSON.parse" }],
    ["Plain-text chat", { scale: chat, bareAs: chatAsJson, each: 1, floor: "JSON.parse, as messages" }],
  ].filter(([, { scale }]) => scale);
}

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

/** Processor time, with the collector's, as other programs upset it less than the clock. Gives the work's total too. */
async function timed(contents, work, isLarge) {
  const files = filesOf(contents);
  // Otherwise one side would pay for what the other left behind. It also drops compiled code, which would swamp a
  // small round, so those are repeated instead.
  if (isLarge) collectGarbage();
  const start = process.cpuUsage();
  let total = 0;
  for (const file of files) total += await work(file);
  const { user, system } = process.cpuUsage(start);
  return { seconds: (user + system) / 1e6, total };
}

const bytesOf = (contents) => contents.reduce((sum, content) => sum + Buffer.byteLength(content), 0);

/** Archives are measured by what they unpack to, and a workbook by the same cells as CSV. */
async function measure({ scale, sizedAs = scale, pack, bareAs, each, floor }, megabytes) {
  const bytesEach = bytesOf(sizedAs(SAMPLE_COPIES)) / SAMPLE_COPIES;
  const copies = Math.ceil((megabytes * 1e6) / bytesEach);
  const plain = scale(copies);
  const size = bytesOf(sizedAs === scale ? plain : sizedAs(copies)) / 1e6;
  const contents = pack ? plain.map((text) => pack(text)) : plain;
  const bareContents = bareAs ? contents.map(bareAs) : contents;
  // The small rounds come first, and warm both sides for the large one.
  const isLarge = megabytes > SMALL_MB;
  const [warming, rounds] = isLarge ? [0, 1] : [WARMING_ROUNDS, SMALL_ROUNDS];
  // What the last format left is no part of this one's cost.
  collectGarbage();
  let seconds = 0;
  let bareSeconds = 0;
  for (let round = -warming; round < rounds; round++) {
    const ours = await timed(contents, read, isLarge);
    if (ours.total !== copies * each) throw new Error(`${ours.total} traces were read, not ${copies * each}.`);
    const bare = await timed(bareContents, (file) => FLOORS[floor](file).then(() => 0), isLarge);
    if (round < 0) continue;
    // Summed, as a collection falls in only some small rounds, and a median would count all of them or none.
    seconds += ours.seconds;
    bareSeconds += bare.seconds;
  }
  return { speed: (size * rounds) / seconds, bare: (size * rounds) / bareSeconds };
}

function cells({ speed, bare }) {
  const share = speed / bare;
  return [speed.toFixed(1), share.toFixed(2) + (share < SLOWEST_SHARE ? " (under)" : "")];
}

try {
  const [megabytes = "100", only = ""] = process.argv.slice(2);
  if (!(Number(megabytes) > 0)) throw new Error(`"${megabytes}" is no number of megabytes.`);
  const json = await jsonCases();
  const rows = [];
  for (const [name, input] of [...json, ...otherCases(json)].filter(([name]) => new RegExp(only).test(name))) {
    console.error(`Readers: ${name}`);
    try {
      const [small, large] = [await measure(input, SMALL_MB), await measure(input, Number(megabytes))];
      rows.push([name, ...cells(small), ...cells(large), input.floor]);
    } catch (error) {
      rows.push([name, "failed", "", "", "", error.message]);
      process.exitCode = 1;
    }
  }
  printTable(["Format", `${SMALL_MB} MB, MB/s`, "Share", `${megabytes} MB, MB/s`, "Share", "Bare parse"], rows);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
