// How many requests of each kind went to each address. It holds nothing of what they said.
import * as z from "zod/mini";
import { create } from "zustand";
import { parseJson } from "../model/json.ts";
import { scrubText } from "../providers/keys.ts";
import { REQUEST_KINDS, type RequestKind } from "../providers/sent.ts";
import { preferences } from "../storage/preferences.ts";
import { OWN_PREFIX } from "../storage/web-storage.ts";

const ITEM = "sent";
const logSchema = z.array(
  z.object({ address: z.string(), kind: z.enum(REQUEST_KINDS), count: z.number(), lastAt: z.number() }),
);

const stored = () => logSchema.safeParse(parseJson(preferences.getItem(ITEM) ?? "")).data;

/** The latest first. */
export const useSentLog = create(() => ({ entries: stored() ?? [] }));

addEventListener("storage", ({ key }) => {
  if (key === null || key === OWN_PREFIX + ITEM) useSentLog.setState({ entries: stored() ?? [] });
});

export function logRequest(baseUrl: string, kind: RequestKind) {
  // Some gateways take the key in the path.
  const address = scrubText(baseUrl);
  const before = stored() ?? useSentLog.getState().entries;
  const same = before.find((entry) => entry.address === address && entry.kind === kind);
  const latest = { address, kind, count: (same?.count ?? 0) + 1, lastAt: Date.now() };
  const entries = [latest, ...before.filter((entry) => entry !== same)];
  useSentLog.setState({ entries });
  preferences.setItem(ITEM, JSON.stringify(entries));
}
