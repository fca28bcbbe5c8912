// Vite's own `build.license` leaves out what workers and nested builds bundle.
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

/** For the outermost build, which ends last. */
export const licences = (): Plugin[] => [
  { ...noteLicences(), apply: "build" },
  {
    name: "licences",
    generateBundle() {
      const entries = [...bundled.keys()].sort().map((key) => bundled.get(key)?.text());
      const source = `The libraries that this build holds.\n\n${entries.join(`\n\n${"=".repeat(80)}\n\n`)}\n`;
      this.emitFile({ type: "asset", fileName: "licences.txt", source });
    },
  },
];
