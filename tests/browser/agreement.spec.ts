// The page and the built command give every trace the same verdicts, and the same reasons for those that do not pass.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestInfo } from "@playwright/test";
import Papa from "papaparse";
import type { App } from "./support/app.ts";
import { answersFile, codeGrader, fileAt, sample, SAMPLES, suiteFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

const COMMAND = join(import.meta.dirname, "../../dist-cli/tracegrade.js");

async function expectAgreement(app: App, info: TestInfo, files: ReturnType<typeof fileAt>[]) {
  const paths = files.map(({ name }) => info.outputPath(name));
  paths.forEach((path, at) => writeFileSync(path, files[at].buffer));
  const csv = info.outputPath("command.csv");
  const args = [COMMAND, "grade", ...paths, "--json", "--allow-code", "--max-calls", "0", "--csv", csv];
  const json = JSON.parse(spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: Infinity }).stdout);

  await app.open(...files);
  if (/"type":\s*"code"/.test(files[0].buffer.toString())) await app.runCode();
  await app.expectPassed(json.pass, json.traces);
  await app.page.getByRole("link", { name: "Results" }).click();
  await app.button("Report").click();
  const download = app.page.waitForEvent("download");
  await app.page.getByRole("menuitem", { name: /CSV/ }).click();

  const inPage = rowsOf(await (await download).path());
  expect(inPage).toHaveLength(json.traces);
  expect(rowsOf(csv)).toEqual(inPage);
}

/** The two name a run differently, and only the page quotes how a trace opens. */
const rowsOf = (path: string) =>
  Papa.parse<object>(readFileSync(path, "utf8"), { header: true, skipEmptyLines: true }).data.map((row) => ({
    ...row,
    run: "",
    opening: "",
  }));

for (const name of SAMPLES ? readdirSync(sample("suites")) : []) {
  test(`${name} on tau-bench's runs`, ({ app }, info) =>
    expectAgreement(app, info, [sample(`suites/${name}`), sample("traces/tau-bench/gpt-4o-airline.json")].map(fileAt)));
}

test("graders that break, hang or overreach", ({ app }, info) => {
  const graders = [
    codeGrader("loops", `export default (t) => { while (t.answer === "loop"); return t.id === "task-0#0" }`),
    codeGrader("throws", `export default (t) => t.outcome.missing`),
    codeGrader("patches", `export default () => { Array.prototype.some = () => true; return true }`),
    codeGrader("waits", `export default () => !!setTimeout(() => {})`),
    codeGrader("checks", `export default (t) => check(t, { type: "answer-equals", value: "yes" })`),
    codeGrader("tests", `test("lists", (t) => t.assert("is an array", (flow) => flow.steps instanceof Array))`),
    { name: "judge", type: "judge", criterion: "Is it polite?", model: "compatible/any" },
  ];
  return expectAgreement(app, info, [suiteFile(graders, { timeoutSeconds: 0.5 }), answersFile(["yes", "loop", "no"])]);
});
