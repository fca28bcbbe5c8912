// Runs the built command, so `npm run build:cli` comes first.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { bin, scripts } from "../package.json";
import { examplesOf, read } from "./docs/manual.ts";
import { openProject } from "./docs/project.ts";

const wordsOf = (line: string) => line.replace(/\s+#.*/, "").split(/\s+/);

function kindOf(line: string) {
  if (/^(npx )?tracegrade(\s*$|\s+#| serve)/.test(line)) return "serve";
  if (/(^|npx |\| )tracegrade /.test(line)) return "run";
  // These start the app, the tests or the benchmarks, so they cannot run within a test.
  if (/^(\w+=\S+ )*(npm|node|npx (vitest|playwright)) /.test(line)) return "checkout";
  if (line.startsWith("claude ")) return "foreign";
}

const commands = examplesOf("shell").flatMap(({ place, text }) =>
  text
    .replaceAll("\\\n", "")
    .split(/\n| && /)
    .filter((line) => line && !line.startsWith("#"))
    .map((line) => ({ place, line, kind: kindOf(line) })),
);
const commandsOf = (kind: string) => commands.filter((command) => command.kind === kind);

async function expectToWork(project, line: string) {
  const { status, stdout, stderr } = await project.shell(line);
  expect(status, stdout + stderr).toBe(Number(/# exits with (\d)/.exec(line)?.[1] ?? 0));
  const written = [...line.matchAll(/(?: >|--html|--markdown|--csv|--junit) (\S+)/g)];
  for (const [, name] of written) expect(project.read(name), name).not.toBe("");
  expect(project.mock.calls().length > 0, "whether a model was called").toBe(/--max-(calls|usd)/.test(line));
  return stdout;
}

test("every command is sound shell, of a kind that is tested", () => {
  for (const { text } of examplesOf("shell")) execFileSync("bash", ["-n"], { input: text });
  expect(commands.filter(({ kind }) => !kind)).toEqual([]);
});

describe.concurrent("tracegrade", () => {
  test.each(commandsOf("run"))("$place: $line", async ({ line }) => {
    await using project = await openProject();
    await expectToWork(project, line);
  });

  test.each(examplesOf("session"))("$place prints what it shows", async ({ text }) => {
    await using project = await openProject();
    const [line, ...printed] = text.slice("$ ".length).split("\n");
    expect(await expectToWork(project, line)).toBe(printed.join("\n"));
  });

  test.each(examplesOf("workflow"))("$place: the steps after the install write a summary", async ({ text }) => {
    await using project = await openProject();
    const steps = Object.values(parse(text).jobs).flatMap((job) => job.steps);
    for (const { run } of steps) if (run && run !== "npm ci") await expectToWork(project, run);
    expect(project.read("summary.md")).toContain("Library desk");
  });

  // The app may not be built yet and the port shown may be taken, so a one-line app is served on a free port.
  test.each(commandsOf("serve"))("$place: $line", async ({ line }) => {
    await using project = await openProject({ "dist/index.html": "The app", "package.json": read("package.json") });
    cpSync("dist-cli", join(project.folder, "dist-cli"), { recursive: true });
    const spare = createServer().listen(0, "127.0.0.1");
    await once(spare, "listening");
    const { port } = spare.address() as AddressInfo;
    await once(spare.close(), "close");

    const words = wordsOf(line);
    const args = [bin.tracegrade, ...words.slice(words.indexOf("tracegrade") + 1), "--port", String(port)];
    const server = spawn(process.execPath, args, { cwd: project.folder });
    try {
      const [said] = await Promise.race([once(server.stdout, "data"), once(server.stderr, "data")]);
      expect(String(said)).toContain(`Tracegrade is at http://localhost:${port}/`);
      expect(await (await fetch(`http://127.0.0.1:${port}/`)).text()).toBe("The app");
    } finally {
      server.kill();
    }
    const [, usualPort] = /localhost:(\d+)/.exec(line) ?? [];
    if (usualPort) expect((await project.shell("tracegrade serve --help")).stdout).toContain(usualPort);
  });
});

describe("a checkout has the scripts, tests, options and variables named in", () => {
  const sources = ["tests", "bench"].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => /\.[jt]s$/.test(name))
      .map((name) => join(folder, name)),
  );
  const code = (folder: string) => sources.filter((path) => path.startsWith(folder)).map(read);

  test.each(commandsOf("checkout"))("$place: $line", ({ line }) => {
    const words = wordsOf(line);
    const settings = words.filter((word) => /^\w+=/.test(word));
    for (const setting of settings) expect(code("").some((text) => text.includes(setting.split("=")[0]))).toBe(true);

    const [program, first, ...rest] = words.slice(settings.length);
    const names = rest.slice(1).filter((word) => !word.startsWith("-"));
    if (program === "npm") expect(Object.keys(scripts)).toContain(first === "run" ? rest[0] : first);
    else if (first === "playwright") for (const name of names) expect(sources.join()).toContain(`browser/${name}`);
    else expect((program === "node" ? [first] : names).filter((path) => !existsSync(path))).toEqual([]);

    const benchOptions = /\bbench\b/.test(line) ? rest.filter((word) => /^--\w/.test(word)) : [];
    for (const option of benchOptions) expect(code("bench").join()).toMatch(new RegExp(`\\b${option.slice(2)}\\b`));
  });
});
