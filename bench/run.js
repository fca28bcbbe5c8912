// Times the page, the command line and the readers. docs/performance.md gives the method.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { serveBuild } from "../scripts/serve.js";
import { measureCommands } from "./cli.js";
import { Column } from "./column.js";
import { asTyped, fixture, prepare } from "./input.js";
import { measurePromptfoo, promptfooNote } from "./promptfoo.js";
import { printReport } from "./report.js";
import { measurePage } from "./session.js";
import { SHAPES } from "./shapes.js";
import { browser } from "./tab.js";
import { whole } from "./table.js";

const USAGE = `Usage: npm run bench -- [--page | --cli] [--quick] [NUMBER | FILE.jsonl | ${Object.keys(SHAPES).join(" | ")} | readers]...`;
const EVERY_CASE = ["200", "10000", "100000", ...Object.keys(SHAPES)];
/** The size that most budgets are for, and the largest at which the slow features and promptfoo run. */
const USUAL_TRACES = 10_000;
/** For the main job at that size, as one sitting can be a third slower than the next. */
const SITTINGS = 5;
const READERS_PATIENCE_MS = 900_000;

function caseNamed(name) {
  if (/^[1-9]\d*$/.test(name)) return { title: whole(Number(name)), traces: Number(name) };
  if (Object.hasOwn(SHAPES, name))
    return { title: SHAPES[name].title, traces: SHAPES[name].traces, shape: SHAPES[name] };
  if (existsSync(asTyped(name))) return { title: basename(name), path: asTyped(name) };
  throw new Error(`"${name}" is no number, case or file.`);
}

function readArguments() {
  try {
    const flag = { type: "boolean" };
    const { values, positionals } = parseArgs({
      options: { page: flag, cli: flag, quick: flag },
      allowPositionals: true,
    });
    const both = values.page === values.cli;
    const names = positionals.length > 0 ? positionals : [...EVERY_CASE, ...(both ? ["readers"] : [])];
    const cases = names.filter((name) => name !== "readers").map(caseNamed);
    return { cases, readers: names.includes("readers"), page: both, cli: both, ...values };
  } catch (error) {
    console.error(`${error.message}\n${USAGE}`);
    return process.exit(2);
  }
}

/** The case's columns: one for built-in graders and, at the usual size or on the user's file, one for code. */
async function measureCase(item, folder, { page, cli, quick, url }) {
  const column = new Column(item.title);
  let input;
  const isReady = await column.record("input", async () => {
    input = { ...(await prepare(item, folder)), url };
    return { ...input.counts, ...input.floors, megabytes: input.bytes / 1e6 };
  });
  if (!isReady) return [column];
  // Budgets that name a size are for the five checks on ordinary traces.
  column.size = item.shape ? undefined : input.counts.traces;
  const isSmall = column.size <= USUAL_TRACES;
  const slow = quick ? [] : isSmall ? ["python", "run", "judge"] : input.suiteTasks > 0 ? ["run"] : [];
  const sittings = column.size === USUAL_TRACES && !quick ? SITTINGS : 1;
  if (page) await measurePage(column, input, slow, sittings);
  if (cli) await measureCommands(column, input, ["read", "grade", "check", "verify", ...slow]);
  if (isSmall && !quick) await measurePromptfoo(column, input);
  if (column.size !== USUAL_TRACES && !item.path) return [column];

  const code = Object.assign(new Column(`${item.title}, code`), { size: column.size });
  Object.assign(code.figures, input.counts, input.floors, { megabytes: column.figures.megabytes });
  const asCode = { ...input, suite: fixture("five-checks-as-code"), isCode: true };
  if (page) await measurePage(code, asCode, [], sittings);
  if (cli) await measureCommands(code, asCode, ["grade", "check"]);
  return [column, code];
}

function printMachine() {
  const chromium = browser.version ? `Chromium ${browser.version}, ` : "";
  console.log(`\n${chromium}Node ${process.versions.node}, ${availableParallelism()} × ${cpus()[0]?.model}.\n`);
}

/** In a process of their own, as they are timed by its processor time. Says whether all went well. */
function measureReaders() {
  const options = { stdio: "inherit", timeout: READERS_PATIENCE_MS };
  const { status, error } = spawnSync(process.execPath, [join(import.meta.dirname, "readers.js")], options);
  if (error) console.log(`The readers failed: ${error.message}`);
  return status === 0;
}

/** Exiting ends any browser that is left. The files go after that, when nothing writes to them. */
function finish(code) {
  process.on("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  process.exit(code);
}

const { cases, readers, ...options } = readArguments();
const root = mkdtempSync(join(tmpdir(), "tracegrade-bench-"));
process.on("SIGINT", () => finish(130));
const server = options.page && cases.length > 0 ? await serveBuild() : undefined;
const columns = [];
for (const item of cases) {
  const folder = mkdtempSync(join(root, "case-"));
  columns.push(...(await measureCase(item, folder, { ...options, url: server?.url })));
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
await server?.close();

printMachine();
printReport(columns);
if (promptfooNote && cases.length > 0) console.log(`${promptfooNote}\n`);
const readersFailed = readers && !measureReaders();
finish(readersFailed || columns.some(({ faults }) => faults.size > 0) ? 1 : 0);
