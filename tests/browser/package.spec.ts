// The tarball of `npm pack`, made from dist/ and dist-cli/ as they are, and installed outside the checkout.
import { execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { workload } from "../../bench/workload.js";
import { billingDesk } from "../../src/agents/worlds/billing.ts";
import { suiteFileText } from "../../src/formats/suite-file.ts";
import { App } from "./support/app.ts";

let scratch, installed, files;

test.beforeAll(() => {
  scratch = mkdtempSync(join(tmpdir(), "tracegrade-package-"));
  installed = join(scratch, "node_modules/tracegrade");
  const npm = (args, cwd) => execSync(`npm ${args} --ignore-scripts`, { cwd, encoding: "utf8", stdio: "pipe" });
  const tarball = npm(`pack --silent --pack-destination "${scratch}"`, ".").trim();
  write("package.json", "{}");
  npm(`install --offline --no-audit --cache cache ./${tarball}`, scratch);
  files = readdirSync(installed, { recursive: true, encoding: "utf8" });
});
test.afterAll(() => rmSync(scratch, { recursive: true }));

function write(name, text) {
  writeFileSync(join(scratch, name), text);
  return name;
}
const command = () => join(scratch, "node_modules/.bin/tracegrade");
const tracegrade = (args, input = "") =>
  spawnSync(command(), args, { cwd: scratch, input, encoding: "utf8", maxBuffer: Infinity, timeout: 100_000 });

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("it holds the builds and their licences, with each runtime once, and depends on nothing", () => {
  expect(readdirSync(installed).sort()).toEqual([
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
    "dist",
    "dist-cli",
    "package.json",
  ]);
  expect(readdirSync(join(scratch, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["tracegrade"]);
  const binaries = files.filter((file) => file.endsWith(".wasm")).map((file) => basename(file));
  expect(binaries.sort()).toEqual(["pyodide.asm.wasm", "ruff_wasm_bg.wasm"]);
  // From the page, a runtime, a worker and a nested build.
  for (const library of ["react", "pyodide", "fzstd", "sucrase"])
    expect(readFileSync(join(installed, "dist/licences.txt"), "utf8")).toContain(`Name: ${library}\n`);
  expect(readFileSync(join(installed, "dist-cli/licences.txt"), "utf8")).toContain("Name: send\n");
});

for (const suite of ["five-checks-as-code.json", "five-checks-in-python.json"])
  test(`it grades with ${suite}`, () => {
    const scripted = [...workload(20)];
    const { stdout: traces } = tracegrade(
      ["read", "-"],
      scripted.map(({ record }) => JSON.stringify(record)).join("\n"),
    );
    const args = ["grade", resolve("tests/fixtures/suites", suite), "-", "--json", "--allow-code"];
    const { verdicts } = JSON.parse(tracegrade(args, traces).stdout);
    expect(verdicts.map(({ graders }) => graders.map(({ status }) => status))).toEqual(
      scripted.map(({ verdicts }) => verdicts.map((passed) => (passed ? "pass" : "fail"))),
    );
  });

test("it grades with Ruff", () => {
  const graders = [{ name: "Lint", type: "static-analysis", tools: ["ruff"] }];
  const suite = write("ruff.json", JSON.stringify({ format: "tracegrade/suite", version: 1, name: "Ruff", graders }));
  const call = { name: "Write", arguments: JSON.stringify({ file_path: "a.py", content: "import os\n" }) };
  const messages = [
    { role: "assistant", content: null, tool_calls: [{ id: "1", type: "function", function: call }] },
    { role: "tool", tool_call_id: "1", content: "File created successfully at: a.py" },
    { role: "assistant", content: "Done" },
  ];
  expect(tracegrade(["grade", suite, "-"], JSON.stringify({ messages })).stdout).toContain("a.py:1 F401");
});

test("it runs, checks and verifies", () => {
  const suite = write("billing.json", suiteFileText(billingDesk));
  const run = tracegrade(["run", suite, "--agent", "careful", "--trials", "1", "--allow-code"]);
  expect([run.status, run.stdout.trim().split("\n").length], run.stderr).toEqual([0, billingDesk.tasks.length]);
  expect(tracegrade(["check", suite, "--allow-code"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("does-nothing"),
  });
  expect(tracegrade(["verify", resolve("docs/examples/record.jsonl")]).status).toBe(0);
});

test("it serves the app and nothing else, and never moves to another port", async ({ page, request }) => {
  const port = await freePort();
  const url = `http://localhost:${port}/`;
  const server = spawn(command(), ["--port", String(port)], { cwd: scratch });
  try {
    expect(String(await once(server.stdout, "data"))).toContain(url);

    const app = new App(page, url);
    await app.visit();
    await app.paste(JSON.stringify({ messages: [{ role: "assistant", content: "Hi" }] }));
    await expect(app.grid).toBeVisible();

    const headers = async (file) => (await request.head(url + file)).headers();
    const ending = (end) => files.find((file) => file.endsWith(end)).replace("dist/", "");
    expect(await headers(ending(".wasm"))).toMatchObject({ "content-type": "application/wasm" });
    expect((await headers(ending(".webmanifest")))["content-type"]).toContain("application/manifest+json");
    for (const file of ["", "service-worker.js"]) {
      const { etag, "last-modified": modified, "cache-control": cache } = await headers(file);
      expect([etag, modified, cache]).toEqual([undefined, undefined, "public, max-age=0"]);
    }

    // Sent as written, where fetch would tidy the path.
    const statusOf = async (path) => (await once(get({ host: "127.0.0.1", port, path }), "response"))[0].statusCode;
    const paths = ["/../package.json", "/%2e%2e%2fpackage.json", "/assets/", "/absent.js", "/%", "/%00"];
    expect(await Promise.all(paths.map(statusOf))).toEqual([403, 403, 404, 404, 400, 400]);
    expect((await request.post(url)).status()).toBe(405);

    expect(tracegrade(["serve", "--port", String(port)])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`Port ${port} is in use`),
    });
  } finally {
    server.kill();
  }
});
