import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { RUNTIMES, type RuntimeName } from "../graders/runtimes/needs.ts";
import { holdParsers } from "../graders/runtimes/parsers.ts";
import { startRuntime } from "../graders/runtimes/start.ts";
import { inPackage } from "./package-root.ts";

/** By package, filled in by the build. */
declare const RUNTIME_FOLDERS: Record<string, string>;

/** A checkout has the packages, whether or not the app is built. An installed command shares the app's copy. */
function folderOf(name: string): string {
  const installed = inPackage("node_modules", name);
  return existsSync(installed) ? installed : inPackage("dist", RUNTIME_FOLDERS[name] ?? "");
}

export async function startRuntimes(names: RuntimeName[]) {
  for (const name of names) {
    if (name === "parsers") {
      holdParsers(await import("../graders/changes/parsers.ts"));
      continue;
    }
    const folder = folderOf(RUNTIMES[name].package);
    await startRuntime(name, {
      folder,
      bytes: async (file) => new Uint8Array(await readFile(join(folder, file))).buffer,
      importModule: (file) => import(/* @vite-ignore */ pathToFileURL(join(folder, file)).href),
    });
  }
}
