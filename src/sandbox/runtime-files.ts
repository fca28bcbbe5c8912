// The sandbox can fetch nothing, so the page fetches a runtime's files, once, and hands them in.
import { createStore } from "zustand/vanilla";
import { RUNTIMES, type RuntimeName } from "../graders/runtimes/needs.ts";
import { messageOf } from "../model/words.ts";
import { openOfflineCache } from "./offline-cache.ts";
import { isTheFile } from "./offline-files.ts";
import type { RuntimeFiles } from "./protocol.ts";

/** A sentence for each download or start that is under way. */
export const runtimeProgress = createStore<{ doing: ReadonlyMap<object, string> }>(() => ({ doing: new Map() }));

/** Without a sentence, that piece of work has ended. */
export function reportProgress(work: object, sentence?: string) {
  const doing = new Map(runtimeProgress.getState().doing);
  if (doing.get(work) === sentence) return;
  if (sentence) doing.set(work, sentence);
  else doing.delete(work);
  runtimeProgress.setState({ doing });
}

const downloads = new Map<RuntimeName, Promise<RuntimeFiles>>();

export function runtimeFiles(name: RuntimeName): Promise<RuntimeFiles> {
  const files = downloads.get(name) ?? download(name);
  downloads.set(name, files);
  return files;
}

async function download(name: RuntimeName): Promise<RuntimeFiles> {
  const { label, files } = RUNTIMES[name];
  const stop = new AbortController();
  let bytes = 0;
  const counter = () =>
    new TransformStream<Uint8Array, Uint8Array>({
      transform(piece, stream) {
        bytes += piece.length;
        if (!stop.signal.aborted) reportProgress(stop, `Loading ${label}… ${Math.round(bytes / 1e6)} MB`);
        stream.enqueue(piece);
      },
    });
  reportProgress(stop, `Loading ${label}…`);
  try {
    const { ADDRESSES } = await import("./runtime-addresses.ts");
    const cache = await openOfflineCache();
    const entries = files.map(async (file) => {
      if (file === "parsers.js")
        return [file, new Blob([(await import("../graders/changes/parsers.ts?module")).default])] as const;
      const address = ADDRESSES[file];
      const kept = await cache?.match(address, { ignoreVary: true }).catch(() => undefined);
      if (kept) return [file, await kept.blob()] as const;
      const response = await fetch(address, { signal: stop.signal });
      if (!isTheFile(response, address)) throw new Error(`the server did not send ${file}, status ${response.status}`);
      const blob = await new Response(response.body?.pipeThrough(counter())).blob();
      // Kept from here, since the service worker may not have started yet. With a full disk it is fetched next time too.
      cache?.put(address, new Response(blob)).catch(() => {});
      return [file, blob] as const;
    });
    return Object.fromEntries(await Promise.all(entries));
  } catch (cause) {
    stop.abort();
    downloads.delete(name);
    throw new Error(`${label} did not load (${messageOf(cause)}). Check the connection, then reload.`, { cause });
  } finally {
    reportProgress(stop);
  }
}
