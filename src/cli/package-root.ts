import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function rootAbove(path: string): string {
  const folder = dirname(path);
  return folder === path || existsSync(join(folder, "package.json")) ? folder : rootAbove(folder);
}

/** A path in the checkout or the installed package, from the source and from the built command alike. */
export const inPackage = (...path: string[]) => join(rootAbove(fileURLToPath(import.meta.url)), ...path);
