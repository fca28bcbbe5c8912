// Runs before React's own start, so that a suite that is reopened, and the code that shows it, load meanwhile.
import { start } from "../state/start.ts";
import { workspace } from "../state/workspace.ts";

start();
// The page asks again when it draws, and tells of a failure then.
if (workspace().phase === "loading") import("./suite/SuiteFrame.tsx").catch(() => {});
