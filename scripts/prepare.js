// npm runs this before it packs, which includes an install from a git URL, and those need the builds. It also runs it
// on `npm ci`, `npm install` and `npx tracegrade` within the checkout, and those do not.
import { spawnSync } from "node:child_process";
import { sep } from "node:path";

const { INIT_CWD = "", npm_command, npm_config_ignore_scripts } = process.env;
const packing = npm_command === "pack" || npm_command === "publish";
const withinCheckout = (INIT_CWD + sep).startsWith(process.cwd() + sep);

// npm 10 runs `prepare` in spite of --ignore-scripts. Standard output is left to `npm pack`, for the tarball's name.
if ((packing || !withinCheckout) && npm_config_ignore_scripts !== "true") {
  const { status } = spawnSync("npm run build -- --logLevel warn", { shell: true, stdio: ["ignore", 2, 2] });
  process.exitCode = status ?? 1;
}
