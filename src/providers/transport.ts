import type { Connection } from "./connection.ts";
import { ProviderError } from "./model.ts";
import { send } from "./sent.ts";

export const hostOf = ({ baseUrl }: Connection) => new URL(baseUrl).host;

/** The only way out. It reaches nothing but the connection's own address, and reads each answer whole. */
export function fetchFor(connection: Connection): typeof fetch {
  return async (input, init) => {
    const url = new URL(input instanceof Request ? input.url : input);
    if (!url.href.startsWith(`${connection.baseUrl}/`)) {
      throw new ProviderError("bad-request", "The model's name leads outside the connection's address.");
    }
    const headers = new Headers(init?.headers);
    // Firefox and Safari would send the SDK's own, which fails some preflights.
    headers.delete("user-agent");
    if (connection.provider === "anthropic") headers.set("anthropic-dangerous-direct-browser-access", "true");

    const options = {
      ...init,
      headers,
      redirect: "manual",
      credentials: "omit",
      referrerPolicy: "no-referrer",
    } as const;
    let response: Response;
    let body: string;
    try {
      response = await send(connection, init?.body ? "prompt" : "models", url, options);
      body = await response.text();
    } catch {
      throw new ProviderError("unreachable", `No answer came from ${hostOf(connection)}.`, { mayBeCharged: true });
    }
    if (response.type === "opaqueredirect" || (response.status >= 300 && response.status < 400)) {
      throw new ProviderError("bad-request", `${hostOf(connection)} answered with a redirect, which is not followed.`, {
        remedy: "Connect to the final address, if you trust it with the key.",
        stopsRun: true,
      });
    }
    return new Response(body || null, { status: response.status, headers: response.headers });
  };
}
