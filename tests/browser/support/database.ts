import type { App } from "./app.ts";

/**
 * Keeps a table of the app's database busy until the returned function is called. Every write to it waits meanwhile,
 * which lets a test stop the app at a chosen point without racing it.
 */
export async function holdTable(app: App, table: string) {
  const page = await app.page.context().newPage();
  await page.goto(`${app.url}suite.schema.json`);
  await page.evaluate(async (name) => {
    const opening = indexedDB.open("tracegrade");
    await new Promise((opened) => (opening.onsuccess = opened));
    const store = opening.result.transaction(name, "readwrite").objectStore(name);
    await new Promise((held) => {
      const keepAlive = () => (store.count().onsuccess = () => held(keepAlive()));
      keepAlive();
    });
  }, table);
  return () => page.close();
}

/** Gives a function that waits until the app asks to write to the table. A read would queue behind a write that is held. */
export async function nextWriteTo(app: App, table: string) {
  await app.page.evaluate((name) => {
    const objectStore = Reflect.get(IDBTransaction.prototype, "objectStore");
    window.writeAsked = new Promise((asked) => {
      IDBTransaction.prototype.objectStore = function (store) {
        if (this.mode === "readwrite" && this.objectStoreNames.contains(name)) asked(true);
        return objectStore.call(this, store);
      };
    });
  }, table);
  return () => app.page.evaluate(() => window.writeAsked);
}

export const countRows = (app: App, table: string) =>
  app.page.evaluate(async (name) => {
    const opening = indexedDB.open("tracegrade");
    await new Promise((opened) => (opening.onsuccess = opened));
    const counting = opening.result.transaction(name).objectStore(name).count();
    await new Promise((counted) => (counting.onsuccess = counted));
    opening.result.close();
    return counting.result;
  }, table);

/** Blobs arrive as empty objects. */
export const rowsOf = (app: App, table: string) =>
  app.page.evaluate(async (name) => {
    const opening = indexedDB.open("tracegrade");
    await new Promise((opened) => (opening.onsuccess = opened));
    const reading = opening.result.transaction(name).objectStore(name).getAll();
    await new Promise((read) => (reading.onsuccess = read));
    opening.result.close();
    return reading.result;
  }, table);

/** Call it before anything is stored: the browser remembers how much space it last saw. */
export async function smallDisk(app: App) {
  const devtools = await app.page.context().newCDPSession(app.page);
  const origin = new URL(app.url).origin;
  const allow = (quotaSize: number) => devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize });
  await allow(4e6);
  await app.page.reload();
  return {
    /** From now on the browser refuses even the smallest write. */
    async fill() {
      await allow(1);
      await app.page.evaluate(async () => {
        const opening = indexedDB.open("filler");
        opening.onupgradeneeded = () => opening.result.createObjectStore("bytes", { autoIncrement: true });
        await new Promise((settled) => (opening.onsuccess = opening.onerror = settled));
        if (opening.error) return;
        const fits = (size: number) => {
          const writing = opening.result.transaction("bytes", "readwrite");
          writing.objectStore("bytes").add(new Blob([new Uint8Array(size)]));
          return new Promise((settled) => (writing.oncomplete = writing.onabort = () => settled(!writing.error)));
        };
        for (const size of [5e6, 1]) while (await fits(size));
        opening.result.close();
      });
    },
    free: () => allow(1e9),
  };
}
