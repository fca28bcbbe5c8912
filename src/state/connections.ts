// Connections live apart from the database, so that no export or backup can carry one.
import * as z from "zod/mini";
import { create } from "zustand";
import { parseJson } from "../model/json.ts";
import { checkedConnection, type Connection } from "../providers/connection.ts";
import { rememberKey } from "../providers/keys.ts";
import { parseModel, PROVIDER_NAMES, type ProviderName } from "../providers/model.ts";
import type { Price, Prices } from "../providers/prices.ts";
import { sendWatchers } from "../providers/sent.ts";
import { isHalted, useHalt } from "../storage/halt.ts";
import { preferences } from "../storage/preferences.ts";
import { OWN_PREFIX } from "../storage/web-storage.ts";
import { notify } from "./notices.ts";
import { logRequest } from "./sent-log.ts";

interface SavedConnection extends Connection {
  /** Names without the provider. */
  models: string[];
  /** On this device, rather than for this tab. */
  keep: boolean;
}

interface State {
  connections: Partial<Record<ProviderName, SavedConnection>>;
  prices: Prices;
}

const savedSchema = z.object({
  provider: z.enum(PROVIDER_NAMES),
  baseUrl: z.url(),
  key: z.string(),
  concurrency: z.int().check(z.positive()),
  models: z.array(z.string()),
  keep: z.boolean(),
});
const pricesSchema = z.record(z.string(), z.object({ input: z.number(), output: z.number() }));
const ITEM = `${OWN_PREFIX}connection:`;

function read(provider: ProviderName): SavedConnection | undefined {
  try {
    const text = sessionStorage.getItem(ITEM + provider) ?? localStorage.getItem(ITEM + provider);
    const saved = savedSchema.safeParse(parseJson(text ?? "")).data;
    if (saved) rememberKey(saved.key);
    return saved;
  } catch {
    return undefined;
  }
}

function load(): State {
  const saved = PROVIDER_NAMES.flatMap((provider) => read(provider) ?? []);
  return {
    connections: Object.fromEntries(saved.map((connection) => [connection.provider, connection])),
    prices: pricesSchema.safeParse(parseJson(preferences.getItem("prices") ?? "")).data ?? {},
  };
}

export const useConnections = create<State>(load);

// A key that another tab forgets is forgotten here too.
addEventListener("storage", ({ key }) => {
  if (key === null || key.startsWith(ITEM) || key === `${OWN_PREFIX}prices`) useConnections.setState(load());
});

sendWatchers.add(logRequest);

// This also cancels the calls that are under way.
useHalt.subscribe(() => useConnections.setState({ connections: {} }));

function write(provider: ProviderName, saved?: SavedConnection) {
  if (isHalted()) return;
  useConnections.setState(({ connections }) => {
    const { [provider]: _replaced, ...others } = connections;
    return { connections: saved ? { ...others, [provider]: saved } : others };
  });
  try {
    if (saved) (saved.keep ? localStorage : sessionStorage).setItem(ITEM + provider, JSON.stringify(saved));
    if (!saved?.keep) localStorage.removeItem(ITEM + provider);
    if (!saved || saved.keep) sessionStorage.removeItem(ITEM + provider);
  } catch {
    if (saved) notify({ tone: "news", text: "This browser stores nothing, so the key lasts until you reload." });
  }
}

/** Tests a connection, and saves it if it works. An empty key means the saved one, at the saved address only. */
export async function connect(draft: Connection & { keep: boolean }, signal?: AbortSignal) {
  const checked = checkedConnection(draft);
  const saved = useConnections.getState().connections[draft.provider];
  const connection = { ...checked, key: checked.key || (saved?.baseUrl === checked.baseUrl ? saved.key : "") };
  const { listModels } = await import("../providers/list-models.ts");
  const models = await listModels(connection, signal);
  write(draft.provider, { ...connection, models, keep: draft.keep });
}

export function adjust(provider: ProviderName, change: Partial<Pick<SavedConnection, "keep" | "concurrency">>) {
  const saved = useConnections.getState().connections[provider];
  if (saved) write(provider, { ...saved, ...change });
}

export const forget = (provider: ProviderName) => write(provider);

export function setPrice(model: string, price: Price | undefined) {
  const parsed = parseModel(model);
  if (!parsed) return;
  const prices = { ...useConnections.getState().prices, [`${parsed.provider}/${parsed.name}`]: price };
  useConnections.setState({ prices });
  preferences.setItem("prices", JSON.stringify(prices));
}

/** Every listed model, as `provider/name`. */
export const connectedModels = (connections = useConnections.getState().connections) =>
  Object.values(connections).flatMap(({ provider, models }) => models.map((name) => `${provider}/${name}`));

export { knownKeys } from "../providers/keys.ts";
