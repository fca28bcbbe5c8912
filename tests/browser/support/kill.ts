import type { App } from "./app.ts";

/** Ends the tab's process, so that nothing of the page gets to run. */
export async function crash({ page }: App) {
  const devtools = await page.context().newCDPSession(page);
  const crashed = page.waitForEvent("crash");
  devtools.send("Page.crash").catch(() => {});
  await crashed;
}
