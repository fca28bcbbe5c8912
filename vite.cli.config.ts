import { chmodSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { licences } from "./build/licences.ts";
import { RUNTIME_FOLDERS } from "./build/runtime-folders.ts";
import manifest from "./package.json" with { type: "json" };

const COMMAND = "tracegrade.js";

const executable: Plugin = {
  name: "executable",
  writeBundle: ({ dir = "" }) => chmodSync(join(dir, COMMAND), 0o755),
};

export default defineConfig({
  plugins: [executable, licences()],
  define: { VERSION: JSON.stringify(manifest.version), RUNTIME_FOLDERS },
  publicDir: false,
  // Libraries are bundled too, as Node takes long to find many small modules.
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: "dist-cli",
    target: "node20",
    rolldownOptions: {
      input: { tracegrade: "src/cli/main.ts", "grade-worker": "src/cli/grade-worker.ts" },
      output: {
        chunkFileNames: "[name]-[hash].js",
        banner: ({ fileName }) => (fileName === COMMAND ? "#!/usr/bin/env node" : ""),
      },
    },
  },
});
