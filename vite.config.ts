import { createHash } from "node:crypto";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { bundleAsText } from "./build/bundle-as-text.ts";
import { codeSplitting, compileHints } from "./build/chunks.ts";
import { licences, noteLicences } from "./build/licences.ts";
import { pythonSnapshot } from "./build/python-snapshot.ts";
import { assetFileNames } from "./build/runtime-folders.ts";
import { webApp } from "./build/web-app.ts";
import { BOOT_SCRIPT, pagePolicy } from "./src/sandbox/policy.ts";

/** The development server injects inline scripts, so only the built page carries the policy. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    {
      tag: "meta",
      attrs: {
        "http-equiv": "Content-Security-Policy",
        content: pagePolicy(createHash("sha256").update(BOOT_SCRIPT).digest("base64")),
      },
    },
  ],
};

export default defineConfig({
  base: "./",
  plugins: [
    react(),
    bundleAsText(),
    pythonSnapshot(),
    licences({ isApp: true }),
    compileHints,
    contentSecurityPolicy,
    webApp(),
  ],
  worker: { format: "es", plugins: () => [noteLicences()] },
  // The code editor is large, and loads on demand.
  build: {
    chunkSizeWarningLimit: 8000,
    reportCompressedSize: false,
    rolldownOptions: { output: { assetFileNames, codeSplitting } },
  },
});
