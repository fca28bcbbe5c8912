import { failureOf, moduleText, runJob, type StartModule } from "../../agents/code-runtime.ts";
import type { CodeJob } from "../../agents/host.ts";
import { runTestsJob } from "../../agents/tests-tool.ts";
import { readGrader } from "../../formats/read-grader.ts";
import { harden } from "../../graders/code/harden.ts";
import { hostCode, prepareCheck, type LoadCode } from "../../graders/prepare.ts";
import type { Grader } from "../../model/grader.ts";

declare function importScripts(url: string): void;

type Compile = (source: string) => string;

let loadCode: LoadCode | undefined;
let compileBody: Compile | undefined;
const worldModules = new Map<string, StartModule>();

export async function importText<Module>(javascript: string): Promise<Module> {
  const url = URL.createObjectURL(new Blob([javascript], { type: "text/javascript" }));
  try {
    return (await import(/* @vite-ignore */ url)) as Module;
  } finally {
    URL.revokeObjectURL(url);
  }
}

const HANDOVER = "evaluatedScript";

/** The frame's policy forbids `eval`, and a check cannot wait for `import`. */
function evaluateNow(expression: string): unknown {
  const url = URL.createObjectURL(new Blob([`self.${HANDOVER} = ${expression}`], { type: "text/javascript" }));
  try {
    importScripts(url);
    return Reflect.get(globalThis, HANDOVER);
  } finally {
    Reflect.deleteProperty(globalThis, HANDOVER);
    URL.revokeObjectURL(url);
  }
}

/** Readies this worker for users' code. The page calls it only once that code is approved. */
export async function installCompiler(source: string) {
  const compiler = await importText<{ compile: Compile; compileBody: Compile }>(source);
  // Its first use is much the slowest, and would otherwise fall within a paste or an import.
  compiler.compile(
    "export default (trace: Trace) => { const all = trace.steps.map((one) => `${one}`); return { all }; };",
  );
  const { globals, load } = hostCode({ ...compiler, evaluate: importText, evaluateNow }, readGrader);
  Object.assign(globalThis, globals);
  harden();
  loadCode = load;
  compileBody = compiler.compileBody;
}

export async function runWorldCode(job: CodeJob): Promise<string> {
  if (!compileBody) throw new Error("A world's code was to be run before it was approved.");
  try {
    if (job.kind === "tests") return runTestsJob(job, { compileBody, evaluateNow });
    const start =
      worldModules.get(job.source) ??
      (await importText<{ default: StartModule }>(`export default ${moduleText(compileBody(job.source))}`)).default;
    worldModules.set(job.source, start);
    return runJob(job, start);
  } catch (thrown) {
    return failureOf(thrown);
  }
}

export const checkFor = (grader: Grader) => prepareCheck(grader, loadCode);
