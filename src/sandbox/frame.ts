import { wrap, type Remote } from "comlink";
import { BOOT_SCRIPT, FRAME_POLICY } from "./policy.ts";
import type { Beat, GuestApi } from "./protocol.ts";

export interface Frame {
  api: Remote<GuestApi>;
  /** Ends the worker, whatever it is doing. Calls under way never settle. */
  destroy(): void;
}

/** A worker with no origin, storage or network. Calls made before it has started wait in the port. */
export function createFrame(onBeat: (beat: Beat) => void): Frame {
  const { port1, port2 } = new MessageChannel();
  port1.addEventListener("message", ({ data }: MessageEvent<{ beat?: Beat }>) => data.beat && onBeat(data.beat));

  // The page tells of a chunk that does not load, and a frame that never starts misses its deadline.
  const script = import("../../workers/grader.ts?script").catch(() => undefined);
  const element = document.createElement("iframe");
  element.hidden = true;
  element.sandbox.add("allow-scripts");
  element.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${FRAME_POLICY}"><script>${BOOT_SCRIPT}</script>`;
  const start = () =>
    script.then((loaded) => loaded && element.contentWindow?.postMessage(loaded.default, "*", [port2]));
  element.addEventListener("load", () => void start(), { once: true });
  document.body.append(element);

  return {
    api: wrap(port1),
    destroy() {
      port1.close();
      element.remove();
    },
  };
}
