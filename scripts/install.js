// Installs the dependencies unless they are there already. It runs on a fresh clone, so it imports only Node's own.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const packagesIn = (lockFile) => (existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, "utf8")).packages : {});

// npm keeps a record of what it installed. Optional packages are those for other platforms.
const installed = packagesIn("node_modules/.package-lock.json");
const complete = Object.entries(packagesIn("package-lock.json")).every(
  ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
);

// Options of the command that started this, such as `npm pack --dry-run`, are inherited.
if (!complete) execSync("npm ci --include=dev --no-dry-run --no-global --no-audit --no-fund", { stdio: "inherit" });
