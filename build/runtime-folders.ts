import { posix } from "node:path";
import type { Rolldown } from "vite";
import manifest from "../package.json" with { type: "json" };

const PACKAGES = ["pyodide", "@astral-sh/ruff-wasm-web"] as const;

/**
 * Where in dist/ each runtime's package lies. The installed command starts them from there too, and Pyodide finds its
 * files by name. So the folder carries the version, which is pinned, and the files carry no hash.
 */
export const RUNTIME_FOLDERS = Object.fromEntries(
  PACKAGES.map((name) => [name, `assets/${posix.basename(name)}-${manifest.devDependencies[name]}`]),
);

export function assetFileNames({ originalFileNames: [source = ""] }: Rolldown.PreRenderedAsset): string {
  const owner = PACKAGES.find((name) => source.includes(`node_modules/${name}/`));
  return owner ? `${RUNTIME_FOLDERS[owner]}/[name][extname]` : "assets/[name]-[hash][extname]";
}
