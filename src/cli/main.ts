import { setFlagsFromString } from "node:v8";
import { InputError } from "../model/limits.ts";
import { EXIT, type Command, type ExitCode } from "./command.ts";
import { OutputClosed, print, tell } from "./output.ts";

/** The package's version, filled in by the build. */
declare const VERSION: string;

/** Each loads when it is named, so that one command never waits for another's libraries. */
const COMMANDS = new Map<string, { summary: string; load(): Promise<Command> }>([
  ["serve", { summary: "Serve the app on this machine (the default)", load: () => import("./serve.ts") }],
  ["read", { summary: "Convert traces in any format to JSON Lines", load: () => import("./read.ts") }],
  ["grade", { summary: "Grade traces with a suite, and apply its gate", load: () => import("./grade.ts") }],
  ["run", { summary: "Run agents on a suite's tasks, and write their traces", load: () => import("./run.ts") }],
  ["check", { summary: "Test a suite with impostors", load: () => import("./check.ts") }],
  ["verify", { summary: "Check that an exported record is unaltered", load: () => import("./verify.ts") }],
]);

const HELP = `Usage: tracegrade [COMMAND] [OPTIONS]

${[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(8)}${summary}`).join("\n")}

  -h, --help     Show this, or a command's own help
  -v, --version  Show the version
`;

const isHelp = (arg: string) => arg === "--help" || arg === "-h";

async function show(text: string): Promise<ExitCode> {
  await print(text);
  return EXIT.success;
}

async function main([name = "serve", ...args]: string[]): Promise<ExitCode> {
  if (/^--port(=|$)/.test(name)) return main(["serve", name, ...args]);
  if (isHelp(name)) return show(HELP);
  if (name === "--version" || name === "-v") return show(`${VERSION}\n`);
  const command = await COMMANDS.get(name)?.load();
  if (!command)
    throw new InputError(`There is no command "${name}". The commands are: ${[...COMMANDS.keys()].join(", ")}.`);
  return args.some(isHelp) ? show(command.help) : command.run(args);
}

function fail(cause: unknown): ExitCode {
  if (cause instanceof OutputClosed) return EXIT.success;
  if (cause instanceof InputError) tell(cause.message);
  else console.error(cause);
  return EXIT.unusable;
}

// Commands are short, and the optimiser shares the cores with them. Less inlining saves more than it costs.
setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
// Should the work ever stall with nothing left to wait for, Node would end with 0.
process.exitCode = EXIT.unusable;
void main(process.argv.slice(2))
  .catch(fail)
  .then((code) => (process.exitCode = code));
