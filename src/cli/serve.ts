import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import send from "send";
import { InputError } from "../model/limits.ts";
import { messageOf } from "../model/words.ts";
import { EXIT, parseArguments, type ExitCode } from "./command.ts";
import { print } from "./output.ts";
import { inPackage } from "./package-root.ts";

/** Browsers keep storage by port, so changing this would hide everyone's suites. */
const DEFAULT_PORT = 4173;

/** "localhost" may mean either, so another program must hold neither. */
const LOOPBACK = ["127.0.0.1", "::1"];
const NO_SUCH_ADDRESS = ["EADDRNOTAVAIL", "EAFNOSUPPORT"];

const root = inPackage("dist");

export const help = `Usage: tracegrade [serve] [--port PORT]

Serves the app to this machine alone, until it is stopped.

  --port PORT  In place of ${DEFAULT_PORT}. The browser keeps suites apart for each port, so keep to one

Exits with 2 if the port cannot be used.
`;

export async function run(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArguments(args, { port: { type: "string", default: String(DEFAULT_PORT) } });
  if (positionals.length > 0) throw new InputError(`serve takes no "${positionals[0]}". Open files in the page.`);
  const port = Number(values.port);
  if (!/^\d+$/.test(values.port) || port < 1 || port > 65535)
    throw new InputError(`--port must be a whole number from 1 to 65535, not "${values.port}".`);
  if (!existsSync(inPackage("dist/index.html")))
    throw new InputError(`The app has not been built. Run "npm run build" in ${inPackage()}.`);

  await listen(port);
  await print(`Tracegrade is at ${addressOf(port)}\nPress Ctrl+C to stop.\n`);
  return EXIT.success;
}

const addressOf = (port: number) => `http://localhost:${port}/`;

function respond(request: IncomingMessage, response: ServerResponse) {
  if (request.method !== "GET" && request.method !== "HEAD") {
    response.writeHead(405, { allow: "GET, HEAD" }).end();
    return;
  }
  const [path = "/"] = request.url?.split("?") ?? [];
  // An asset's name changes with its content. The rest get no validator, as a tarball gives every file the same date.
  const cache = path.startsWith("/assets/") ? { maxAge: "1y", immutable: true } : { maxAge: 0 };
  send(request, path, { root, etag: false, lastModified: false, ...cache }).pipe(response);
}

async function listen(port: number) {
  const servers: Server[] = [];
  for (const host of LOOPBACK) {
    const server = createServer(respond).listen(port, host);
    try {
      await once(server, "listening");
      servers.push(server);
    } catch (cause) {
      const { code = "" } = cause as NodeJS.ErrnoException;
      // IPv6 may be turned off.
      if (servers.length > 0 && NO_SUCH_ADDRESS.includes(code)) continue;
      for (const started of servers) started.close();
      throw new InputError(
        code === "EADDRINUSE"
          ? `Port ${port} is in use. If Tracegrade is already running, open ${addressOf(port)}. If not, stop the ` +
              "other program, or choose another port with --port. The browser keeps suites apart for each port."
          : `Port ${port} cannot be used (${messageOf(cause)}). Choose another with --port.`,
      );
    }
  }
}
