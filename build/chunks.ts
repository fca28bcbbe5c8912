import type { Plugin, Rolldown } from "vite";
import { STARTUP_CHUNKS } from "../src/sandbox/offline-files.ts";

/**
 * What a reopened suite needs comes in few files, since each request through the service worker has a fixed cost.
 * React is apart, so that two cores can compile the first screen.
 */
export const codeSplitting: Rolldown.CodeSplittingOptions = {
  groups: [
    { name: "react", test: /node_modules[\\/](?:react|react-dom|scheduler)[\\/]/, tags: ["$initial"], priority: 3 },
    { name: "index", tags: ["$initial"], priority: 2 },
    { name: "workbench", test: /SuiteFrame\.tsx$/, priority: 1 },
  ],
};

/** Chromium compiles a file that opens with this hint whole, off the page's thread, and not a function at a time on it. */
export const compileHints: Plugin = {
  name: "compile-hints",
  generateBundle: {
    // Vite writes at the top of a chunk too.
    order: "post",
    handler(_options, bundle) {
      for (const file of Object.values(bundle))
        if (file.type === "chunk" && STARTUP_CHUNKS.includes(file.name))
          file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
    },
  },
};
