import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** A path in the checkout or the installed package. The command is built into a folder directly below it. */
export const inPackage = (...path: string[]) =>
  join(fileURLToPath(new URL(/* @vite-ignore */ "..", import.meta.url)), ...path);
