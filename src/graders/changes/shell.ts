// What a shell command can have done. Only commands known to leave files alone are cleared.
import type { ToolCall } from "../../model/trace.ts";

const SHELL_TOOL =
  /^(?:bash|sh|shell|powershell|terminal|(?:local|run)_shell|(?:shell|exec|execute|run|run_shell|bash)_command|execute_bash|run_terminal_cmd|bash_code_execution|container\.exec)$/i;

/** The command line of a call to a shell. */
export function commandOf({ name, args, rawArgs }: ToolCall): string | undefined {
  const given = args.command ?? args.cmd ?? args.keystrokes ?? rawArgs;
  if (Array.isArray(given) && SHELL_TOOL.test(name)) {
    const words = given.filter((word) => typeof word === "string");
    return /^-l?c$/.test(words[1] ?? "") ? words[2] : words.join(" ");
  }
  if (typeof given !== "string") return undefined;
  // SWE-agent's text actions are named after their first word.
  return SHELL_TOOL.test(name) || given.split(/\s/, 1)[0] === name ? given : undefined;
}

const TOKEN = /\d?>&\d|&?\d?>>?|&&|\|\||[;|&\n()]|(?:'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]|[^\s;|&()>'"\\])+/g;
const SEPARATOR = /^(?:&&|\|\||[;|&\n()])$/;
const WRAPPER =
  /^(?:\w+=\S* |(?:time|env|sudo|npx|bunx|xargs) |timeout \S+ |(?:uv|poetry|pipenv) run |(?:pnpm|bundle) exec )+/;

/** The simple commands of a command line, each with single spaces, and without quotes or wrappers such as `npx`. */
export function simpleCommands(line: string): string[] {
  const commands: string[][] = [[]];
  for (const [token] of line.matchAll(TOKEN)) {
    if (SEPARATOR.test(token)) commands.push([]);
    // A quoted ">" is no redirection.
    else commands.at(-1)?.push(/["'\\]/.test(token) ? token.replace(/["']/g, "").replaceAll(">", "›") : token);
  }
  return commands
    .map((words) => words.join(" ").replace(/ \d?>&\d| &?\d?>>? \/dev\/null/g, ""))
    .map((command) => command.replace(WRAPPER, "").replace(/^\S*\//, ""))
    .filter(Boolean);
}

const TEST_RUN =
  /^(?:py\.?test|tox|nox|jest|vitest|mocha|rspec|phpunit|ctest|runtests\.py|python[\d.]* (?:-m (?:pytest|unittest)|\S*(?:runtests|test_\w+)\.py|manage\.py test)|(?:npm|pnpm|yarn|bun)(?: run)? test(?::\S+)?|node --test|(?:go|cargo|deno|dotnet|mvn|gradlew?|make|mix|swift|playwright) test)(?: |$)/;
const RUNS_NO_TEST = / --(?:version|help|collect-only|co|list|listTests|no-run)(?: |$)/;

export const runsTests = (command: string) => TEST_RUN.test(command) && !RUNS_NO_TEST.test(command);

const READS_ONLY =
  /^(?:(?:ls|cat|head|tail|wc|pwd|cd|echo|printf|grep|egrep|rg|which|file|stat|du|df|diff|nl|cut|tr|jq|date|whoami|true|test|sleep|basename|dirname|realpath|open|goto|scroll_up|scroll_down|find_file|search_file|search_dir|submit|git (?:add|status|diff|log|show|blame|grep|ls-files|rev-parse|reflog))(?: |$)|find(?!.* -(?:delete|exec|ok|fprint|fls))(?: |$)|(?:sort|tree)(?!.* -\w*o)(?: |$)|sed -n [\d,$]+p(?: [^-]\S*)*$|(?:node|npm|python3?|go|cargo|git) --version$)/;
const WRITES = />| --(?:output|fix|write|update\S*|snapshot-update)\b/;

const leavesFiles = (command: string) =>
  !WRITES.test(command) && (READS_ONLY.test(command) || (TEST_RUN.test(command) && !/ -u\b/.test(command)));

export const mayWrite = (command: string) => !leavesFiles(command);

export const lineMayWrite = (line: string) => /\$\(|`/.test(line) || simpleCommands(line).some(mayWrite);
