import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { text } from "node:stream/consumers";

const PATIENCE_MS = 300_000;
/** The process reports its own use, which covers all its threads. */
const METER = `data:text/javascript,import { writeSync } from "node:fs"; import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

/**
 * Runs a script to its end, and gives the whole process's time and peak memory. `node` is the command that runs it.
 * Output goes to the file `into` where one is named, since reading a pipe would take a core from the script.
 */
export async function runScript(args, { node = [process.execPath], into, exits = [0], ...options } = {}) {
  const output = into ? openSync(into, "w") : "pipe";
  const started = performance.now();
  const child = spawn(node[0], [...node.slice(1), "--import", METER, ...args.map(String)], {
    stdio: ["ignore", output, "pipe", "pipe"],
    killSignal: "SIGKILL",
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...options,
  });
  if (into) closeSync(output);
  const streams = child.stdio.slice(1).map(async (stream) => (stream ? text(stream) : ""));
  const [[code, signal], stdout, stderr, kilobytes] = await Promise.all([once(child, "close"), ...streams]);
  const ms = performance.now() - started;
  if (!exits.includes(code)) throw new Error(`It ended with ${code ?? signal}: ${stderr.trim().slice(-400)}`);
  return { ms, megabytes: (Number(kilobytes) * 1024) / 1e6, stdout, stderr };
}

/** For a script whose last line is `{ traces, passed, ms }`, by its own clock. */
export async function runCounter(args, options) {
  const { stdout } = await runScript(args, options);
  return JSON.parse(stdout.trim().split("\n").at(-1));
}
