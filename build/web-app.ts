import { VitePWA } from "vite-plugin-pwa";

const icon = (name: string, size: number, purpose = "any") => ({
  src: `${name}.png`,
  sizes: `${size}x${size}`,
  type: "image/png",
  purpose,
});

/** Writes the manifest, and the service worker with a list of the build's files. Every address is relative. */
export const webApp = () =>
  VitePWA({
    strategies: "injectManifest",
    srcDir: "workers",
    filename: "service-worker.ts",
    // The page registers it, once it has nothing better to do.
    injectRegister: false,
    includeManifestIcons: false,
    injectManifest: {
      rollupFormat: "iife",
      globPatterns: ["**/*"],
      globIgnores: ["manifest.webmanifest"],
      maximumFileSizeToCacheInBytes: Number.MAX_SAFE_INTEGER,
    },
    manifest: {
      name: "Tracegrade",
      short_name: "Tracegrade",
      description: "Paste an AI agent's trace, write a grader, and see why it failed.",
      start_url: "./",
      scope: "./",
      display: "standalone",
      theme_color: "#4f56d9",
      background_color: "#ffffff",
      icons: [icon("icon-192", 192), icon("icon-512", 512), icon("icon-maskable", 512, "maskable")],
    },
  });
