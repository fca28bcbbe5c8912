import { test as base } from "@playwright/test";
import { serveBuild } from "../../../scripts/serve.js";

/** Serves the build, for the tests of either browser. */
export const served = base.extend<object, { appUrl: string }>({
  appUrl: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const server = await serveBuild();
      await provide(server.url);
      await server.close();
    },
    { scope: "worker" },
  ],
});
