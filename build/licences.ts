// Vite's own `build.license` leaves out what workers and nested builds bundle.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import license, { type Dependency } from "rollup-plugin-license";
import type { Plugin } from "vite";

const bundled = new Map<string, Dependency>();

/** For every build whose output ships, workers included. */
export const noteLicences = () =>
  license({
    sourcemap: false,
    thirdParty: {
      multipleVersions: true,
      output(libraries) {
        for (const library of libraries) bundled.set(`${library.name} ${library.version}`, library);
      },
    },
  }) as Plugin;

const packageFile = (path: string) => readFileSync(join(import.meta.dirname, "../node_modules", path), "utf8");

/** What the build holds as plain files, or within another library, where no bundler sees it. */
function unbundled(): string[] {
  return [
    "Pyodide's source and licence text are at https://github.com/pyodide/pyodide. It holds CPython, under the Python Software Foundation License: https://docs.python.org/3/license.html",
    `The libraries within monaco-editor:\n\n${packageFile("monaco-editor/ThirdPartyNotices.txt")}`,
  ];
}

/** For the outermost build, which ends last. */
export const licences = ({ isApp = false } = {}): Plugin[] => [
  { ...noteLicences(), apply: "build" },
  {
    name: "licences",
    generateBundle() {
      const entries = [...bundled.keys()].sort().map((key) => bundled.get(key)?.text());
      if (isApp) entries.push(...unbundled());
      const source = `The libraries that this build holds.\n\n${entries.join(`\n\n${"=".repeat(80)}\n\n`)}\n`;
      this.emitFile({ type: "asset", fileName: "licences.txt", source });
    },
  },
];
