// The test of a connection. Listing models is free, and needs the key.
import { isObject, parseJson } from "../model/json.ts";
import { classify } from "./classify.ts";
import type { Connection } from "./connection.ts";
import { rememberKey, scrubData } from "./keys.ts";
import { ProviderError } from "./model.ts";
import { send } from "./sent.ts";
import { fetchFor, hostOf } from "./transport.ts";

const PATIENCE_MS = 20_000;
const PATHS = { anthropic: "models?limit=1000", gemini: "models?pageSize=1000" } as Record<string, string>;
const NOT_FOR_CHAT = /embed|whisper|tts|dall-e|moderation|transcribe|realtime|-image|^(sora|davinci|babbage)/;

function credentials({ provider, key }: Connection): Record<string, string> {
  if (provider === "anthropic") return { "x-api-key": key, "anthropic-version": "2023-06-01" };
  if (provider === "gemini") return { "x-goog-api-key": key };
  return key ? { authorization: `Bearer ${key}` } : {};
}

/** To a page, a server that is down and one that refuses CORS look alike. Only the second answers a blind request. */
async function diagnose(connection: Connection, signal: AbortSignal): Promise<ProviderError> {
  const host = hostOf(connection);
  const inPage = "location" in globalThis;
  const blind = { mode: "no-cors", credentials: "omit", referrerPolicy: "no-referrer", signal } as const;
  const answers =
    inPage && (await send(connection, "probe", `${connection.baseUrl}/models`, blind).then(Boolean, () => false));
  if (answers) {
    const remedy =
      connection.provider === "compatible"
        ? "Allow this page's origin: for Ollama, list it in OLLAMA_ORIGINS; for LM Studio, turn on CORS."
        : "Some providers answer a wrong key in this way, so check the key. Behind a proxy, allow this page's origin.";
    return new ProviderError("cors", `${host} is running, but CORS keeps this page from reading its replies.`, {
      remedy,
      stopsRun: true,
    });
  }
  return new ProviderError("unreachable", `${host} cannot be reached.`, {
    remedy: `Check that the server is running, the address and the network${inPage ? ", and that the browser lets this page reach local servers" : ""}.`,
    stopsRun: true,
  });
}

async function get(connection: Connection, path: string, signal: AbortSignal) {
  let response: Response;
  try {
    response = await fetchFor(connection)(`${connection.baseUrl}/${path}`, {
      headers: credentials(connection),
      signal,
    });
  } catch (cause) {
    throw cause instanceof ProviderError && cause.kind === "unreachable" ? await diagnose(connection, signal) : cause;
  }
  const body = await response.text();
  if (!response.ok) throw classify(connection, { status: response.status, body });
  return parseJson(body);
}

/** The names of the models that can hold a conversation. Rejects with a `ProviderError` that says what is wrong. */
export async function listModels(connection: Connection, cancel?: AbortSignal): Promise<string[]> {
  rememberKey(connection.key);
  const signal = AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(cancel ? [cancel] : [])]);
  // OpenRouter lists its models to anyone.
  if (connection.provider === "openrouter") await get(connection, "key", signal);
  const answer = await get(connection, PATHS[connection.provider] ?? "models", signal);
  // Ollama with no models gives null.
  const entries = isObject(answer) ? (answer.data === null ? [] : (answer.data ?? answer.models)) : undefined;
  if (!Array.isArray(entries))
    throw new ProviderError("invalid-reply", `${hostOf(connection)} sent no list of models.`);
  const names = entries.flatMap((entry) => {
    if (!isObject(entry)) return [];
    const { id, name, supportedGenerationMethods: methods } = entry;
    if (Array.isArray(methods) && !methods.includes("generateContent")) return [];
    return typeof id === "string" ? [id] : typeof name === "string" ? [name.replace(/^models\//, "")] : [];
  });
  const usable = connection.provider === "compatible" ? names : names.filter((name) => !NOT_FOR_CHAT.test(name));
  return scrubData([...new Set(usable)].sort());
}
