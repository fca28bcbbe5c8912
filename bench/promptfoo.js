// promptfoo is no dependency, so it is timed only where TRACEGRADE_PROMPTFOO names a folder that has it.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expectCounts } from "./column.js";
import { asTyped } from "./input.js";
import { runCounter } from "./process.js";

const { TRACEGRADE_PROMPTFOO: installed, TRACEGRADE_PROMPTFOO_NODE: ownNode } = process.env;

export const promptfooNote = installed
  ? undefined
  : "To time promptfoo too, run `npm install promptfoo@0.126.0` in an empty folder, and set TRACEGRADE_PROMPTFOO to it (and TRACEGRADE_PROMPTFOO_NODE to a Node 22.22 or later).";

export async function measurePromptfoo(column, { file, folder, counts }) {
  if (!installed) return;
  // Beside its own switches, this keeps it from reporting usage.
  const offline = spawnSync("unshare", ["-n", "true"]).status === 0 ? ["unshare", "-n"] : [];
  const node = [...offline, ownNode ? asTyped(ownNode) : process.execPath];
  const env = { PATH: process.env.PATH, PROMPTFOO_CONFIG_DIR: join(folder, "promptfoo") };
  for (const [mode, key] of Object.entries({ memory: "promptfooMemory", stored: "promptfooStored" })) {
    await column.record(`promptfoo, ${mode}`, async () => {
      const args = [join(import.meta.dirname, "promptfoo-driver.js"), file, asTyped(installed), mode];
      const result = await runCounter(args, { node, env, cwd: folder });
      expectCounts(result, counts);
      return { [key]: result.ms };
    });
  }
}
