// Chromium may hold as little as 500 MiB of Blobs made in memory. Past that, new ones cannot be read, and it frees old
// ones only when every thread that saw them has collected its garbage. Blobs read from the database do not count.

/** Too small to be worth the wait, as a pasted trace is. */
const SMALL_BYTES = 100_000;

/** Counts the bytes of the Blobs that one worker makes, and moves those past the allowance to disk. */
export function spillPast(allowance: number) {
  let seen = 0;
  return {
    /** For a Blob that is to be made later. Says whether it may stay in memory. */
    reserve(this: void, bytes: number): boolean {
      const fits = seen + bytes <= allowance;
      if (fits) seen += bytes;
      return fits;
    },
    async keep(this: void, blob: Blob): Promise<Blob> {
      seen += blob.size;
      if (seen <= allowance || blob.size < SMALL_BYTES) return blob;
      // With a full disk, memory is all there is.
      return (await viaDatabase(blob).catch(() => undefined)) ?? blob;
    },
  };
}

/** The browser keeps a deleted row's file for as long as a Blob refers to it. */
async function viaDatabase(blob: Blob) {
  const { db } = await import("./db.ts");
  const key = await db.spill.add(blob);
  return db.spill.get(key).finally(() => db.spill.delete(key));
}
