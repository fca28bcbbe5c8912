import { existsSync, readFileSync } from "node:fs";

const SAMPLE_MS = 200;

function anonymousBytes(processId) {
  try {
    return 1024 * Number(/^RssAnon:\s+(\d+)/m.exec(readFileSync(`/proc/${processId}/status`, "utf8"))?.[1] ?? 0);
  } catch {
    // The process has ended since it was listed.
    return 0;
  }
}

/**
 * Follows the growth of anonymous resident memory over all the browser's processes, until the returned function is
 * called. Each call gives the peak and a new reading in megabytes, or nothing on systems other than Linux.
 */
export async function watchMemory(context) {
  if (!existsSync("/proc/self/status")) return async () => ({});
  const session = await context.browser().newBrowserCDPSession();
  const read = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { id }) => sum + anonymousBytes(id), 0) / 1e6;
  };
  const idle = await read();
  const readings = [];
  const timer = setInterval(() => readings.push(read().catch(() => idle)), SAMPLE_MS).unref();
  return async () => {
    clearInterval(timer);
    const grown = (await Promise.all([...readings, read()])).map((megabytes) => megabytes - idle);
    return { peak: Math.max(...grown), held: grown.at(-1) };
  };
}
