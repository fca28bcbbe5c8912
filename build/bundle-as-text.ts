import { build, type Plugin, type Rolldown } from "vite";
import { noteLicences } from "./licences.ts";

const FORMATS = { script: "iife", module: "es" } as const;

/** Imports ending in `?script` or `?module` give that entry point, bundled, as a string. */
export function bundleAsText(): Plugin {
  return {
    name: "bundle-as-text",
    enforce: "pre",
    async load(id) {
      const [entry, kind] = id.split("?");
      if (!entry || (kind !== "script" && kind !== "module")) return null;
      const [result] = (await build({
        configFile: false,
        publicDir: false,
        logLevel: "warn",
        plugins: [noteLicences()],
        build: {
          write: false,
          lib: { entry, formats: [FORMATS[kind]], name: "sandboxed" },
          // Strict functions give nothing of themselves away through a stack trace.
          rolldownOptions: { output: { minify: true, strict: true } },
        },
      })) as Rolldown.RolldownOutput[];
      const chunk = result?.output[0];
      for (const file of chunk?.moduleIds ?? []) if (!file.startsWith("\0")) this.addWatchFile(file);
      return { code: `export default ${JSON.stringify(chunk?.code)};`, moduleType: "js" };
    },
  };
}
