// All that the app stores, as JSON and back, through the browser's own API and none of the app's code.
import type { Page } from "@playwright/test";

export const dumpStorage = (page: Page) =>
  page.evaluate(async () => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    async function encode(value) {
      if (value === undefined) return { $undefined: true };
      if (value instanceof Uint8Array) return { $bytes: [...value] };
      if (value instanceof Blob) {
        const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(await value.arrayBuffer());
        return { $blob: text, type: value.type };
      }
      if (Array.isArray(value)) return Promise.all(value.map(encode));
      if (value === null || typeof value !== "object") return value;
      if (value.constructor !== Object) throw new Error(`A dump cannot hold a ${value.constructor.name} yet.`);
      return Object.fromEntries(
        await Promise.all(Object.keys(value).map(async (key) => [key, await encode(value[key])])),
      );
    }
    const database = await done(indexedDB.open("tracegrade"));
    const tables = [];
    for (const name of database.objectStoreNames) {
      const store = database.transaction(name).objectStore(name);
      const indexes = [...store.indexNames].map((index) => {
        const { keyPath, unique, multiEntry } = store.index(index);
        return { name: index, keyPath, unique, multiEntry };
      });
      const { keyPath, autoIncrement } = store;
      tables.push({ name, keyPath, autoIncrement, indexes, rows: await encode(await done(store.getAll())) });
    }
    database.close();
    return { version: database.version, tables, localStorage: Object.fromEntries(Object.entries(localStorage)) };
  });

/** The page must be on the app's origin, with the app not yet started. */
export const restoreStorage = (page: Page, dump: string) =>
  page.evaluate(async (json) => {
    function decode(value) {
      if (value === null || typeof value !== "object") return value;
      if (Array.isArray(value)) return value.map(decode);
      if (value.$undefined) return undefined;
      if (value.$bytes) return Uint8Array.from(value.$bytes);
      if ("$blob" in value) return new Blob([value.$blob], { type: value.type });
      return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, decode(inner)]));
    }
    const stored = JSON.parse(json);
    Object.assign(localStorage, stored.localStorage);
    const opening = indexedDB.open("tracegrade", stored.version);
    opening.onupgradeneeded = () => {
      for (const { name, keyPath, autoIncrement, indexes, rows } of stored.tables) {
        const store = opening.result.createObjectStore(name, { keyPath, autoIncrement });
        for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
        for (const row of rows) store.add(decode(row));
      }
    };
    await new Promise((resolve, reject) => Object.assign(opening, { onsuccess: resolve, onerror: reject }));
    opening.result.close();
  }, dump);
