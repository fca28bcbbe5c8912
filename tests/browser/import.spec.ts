import { readFileSync, mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync, zipSync } from "fflate";
import { deriveFromSteps } from "../../src/model/assemble.ts";
import type { Trace } from "../../src/model/trace.ts";
import { workbook } from "../workbook.ts";
import type { App } from "./support/app.ts";
import { answersFile, chat, sample, SAMPLES, textFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

const says = (app: App, text: string | RegExp) => expect(app.page.getByText(text).first()).toBeVisible();
const use = (app: App, name: string) => app.page.getByLabel(`Use of ${name}`, { exact: true });

/** Every run of the open suite, as an export holds it. */
async function exportedRuns(app: App): Promise<{ name: string; traces: Trace[] }[]> {
  await app.expectSaved();
  const { runs } = JSON.parse(readFileSync(await app.export({ traces: true }), "utf8"));
  for (const { traces } of runs) for (const trace of traces) Object.assign(trace, deriveFromSteps(trace.steps));
  return runs;
}
const answersOf = async (app: App) => (await exportedRuns(app)).map((run) => run.traces.map(({ answer }) => answer));

test("a table opens at once, and other columns replace its run and are kept", async ({ app }) => {
  await app.open(textFile("may.csv", "Question;Response;Edited\nWhy?;So;Because\nWhen?;Now;Today"));
  await says(app, "Input: Question · Answer: Response");
  await app.button("Change columns").click();
  await use(app, "Response").selectOption("Metadata");
  await use(app, "Edited").selectOption("Answer");
  await expect(app.region("Preview")).toContainText("Because");
  await app.button("Read again").click();
  await says(app, "Used the suite's mapping for may.csv");
  await app.page.evaluate(() => (location.hash = location.hash.split("?")[0]));
  expect(await answersOf(app)).toEqual([["Because", "Today"]]);

  await app.open(textFile("june.csv", "question,response,edited\nHow?,Thus,Like this\nWho?,Me,You"));
  await says(app, "Used the suite's mapping for june.csv");
  expect(await answersOf(app)).toEqual([["Like this", "You"]]);
});

test("pasted cells with no header ask first, and cancelling loses nothing", async ({ app }) => {
  await app.paste("2+2?\tFour\n3+3?\tSix");
  await expect(app.button("Open")).toBeDisabled();
  await app.button("Cancel").click();
  await app.button("Choose again").click();
  await app.page.getByLabel("The table has a header row").click();
  await use(app, "Column 1").selectOption("Input");
  await use(app, "Column 2").selectOption("Answer");
  await app.button("Open").click();
  await says(app, "Read 2 traces (TSV)");
  expect(await answersOf(app)).toEqual([["Four", "Six"]]);
});

test("a large workbook opens, and another sheet can be chosen", async ({ app }) => {
  const rows = Array.from({ length: 8000 }, (_, n) => [`Question ${n}`, `Answer ${n}`]);
  const sheets = {
    May: [["question", "answer"], ...rows],
    June: [
      ["prompt", "output"],
      ["Two?", 2],
    ],
  };
  await app.open(textFile("quiz.xlsx", Buffer.from(workbook(sheets))));
  await says(app, "Read 8,000 traces (Excel)");
  await app.button("Change columns").click();
  await app.page.getByLabel("Sheet").selectOption("June");
  await expect(use(app, "output")).toHaveValue("answer");
  await app.button("Read again").click();
  await says(app, "sheet “June” of 2");
  expect(await answersOf(app)).toEqual([["2"]]);
});

test("other JSON is pointed at once, and the mapping travels with the suite", async ({ app, newProfile }) => {
  const log = (name: string, said: string[]) =>
    textFile(
      name,
      JSON.stringify({ batch: { items: said.map((text, id) => ({ id, query: "Hi", bot: { said: text } })) } }),
    );
  await app.open(log("first.json", ["Hello", "Hey"]));
  await expect(use(app, "query")).toHaveValue("input");
  await app.button("bot").click();
  await use(app, "bot.said").selectOption("Answer");
  await expect(app.region("Preview")).toContainText("Hello");
  await app.button("Open").click();
  await says(app, "Used the suite's mapping");
  expect(await answersOf(app)).toEqual([["Hello", "Hey"]]);

  const colleague = await newProfile();
  await colleague.open(await app.export({ traces: false }));
  await colleague.expectSaved();
  await colleague.open(log("second.json", ["Morning", "Evening"]));
  await says(colleague, "Read 2 traces (JSON)");
  expect(await answersOf(colleague)).toEqual([["Morning", "Evening"]]);
});

test("a zip of one-trace files makes one run, and is not doubled unasked", async ({ app }) => {
  const entries = Array.from({ length: 2000 }, (_, n) => [
    `logs/${n}.json`,
    Buffer.from(JSON.stringify(chat({ task: `t${n}` }))),
  ]);
  const zip = textFile("logs.zip", Buffer.from(zipSync(Object.fromEntries(entries))));
  await app.open(zip);
  await says(app, "Read 2,000 traces");
  expect((await exportedRuns(app)).map(({ name, traces }) => [name, traces.length])).toEqual([["2,000 files", 2000]]);
  await app.open(zip);
  await says(app, "This suite already has the traces of 2,000 files.");
});

test("a second folder keeps the files that look like the first's, and a grown folder adds only its new ones", async ({
  app,
}, info) => {
  const folder = (name, answers) =>
    answers.map((answer, n) => {
      const path = info.outputPath(name, `${n}.json`);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, JSON.stringify(chat({ task: `t${n}`, answer })));
      utimesSync(path, 1e9, 1e9);
      return path;
    });
  await app.open(...folder("before", ["Yes", "No", "No"]));
  await says(app, "Read 3 traces");
  await app.open(...folder("after", ["Yes", "Yes", "Yes", "No"]));
  await says(app, "Read 4 traces");
  await app.open(...folder("after", ["Yes", "Yes", "Yes", "No", "No", "No"]));
  await says(app, "This suite already has the traces of 4 files.");
  await says(app, "Read 2 traces");
});

test("traces from files of one each show their file, and are found by it", async ({ app }) => {
  const unnamed = textFile("monday.txt", "User: Hi\nAssistant: Hello");
  const large = textFile("Tuesday.json", JSON.stringify({ ...chat({ task: "t1" }), pad: "x".repeat(3_100_000) }));
  await app.open(unnamed, large);
  await app.expectSaved();
  await app.page.reload();
  await expect(app.grid.getByRole("rowheader")).toContainText(["monday.txt", "Task t1"]);
  await app.page.getByRole("searchbox").fill("tuesday");
  await expect(app.grid.getByRole("rowheader")).toContainText(["Task t1"]);
  await expect(app.grid.getByRole("rowheader")).toHaveCount(1);
  await expect(app.region("Transcript")).toContainText("Tuesday.json");
});

test("a gzipped file opens, and a second time only when asked", async ({ app }, info) => {
  const path = info.outputPath("answers.jsonl.gz");
  writeFileSync(path, gzipSync(answersFile(["Yes", "No"]).buffer));
  await app.open(path);
  expect(await answersOf(app)).toEqual([["Yes", "No"]]);
  await app.open(path);
  await app.button("Add again").click();
  await app.button("Share").click();
  await app.page.getByRole("checkbox", { name: "Include traces" }).check();
  await expect(app.page.getByRole("checkbox", { name: /^answers\.jsonl(, run 2)? \(2 traces\)/ })).toHaveCount(2);
});

test("every real file gives its traces, calls, tools, answer and tokens", async ({ app }) => {
  test.skip(!SAMPLES);
  test.setTimeout(600_000);
  const sum = (numbers: number[]) => numbers.reduce((total, one) => total + (one ?? 0), 0);
  const samples = JSON.parse(readFileSync(sample("traces/expected.json"), "utf8"));
  for (const { file, traces: count = 0, rows, columns, toolCalls = 0, tools = {}, answer, tokens } of samples) {
    if (!count && !rows) continue;
    await app.visit("#/new");
    await app.page.getByLabel("Paste a trace").waitFor();
    await app.open(sample(`traces/${file}`));
    await expect(app.grid, file).toBeVisible();
    await expect(app.page.getByRole("progressbar")).toHaveCount(0);
    const runs = await exportedRuns(app);
    const traces = runs.flatMap((run) => run.traces);
    const calls = traces.flatMap((trace) => trace.toolCalls);
    const used: Record<string, number> = {};
    for (const { name } of calls) used[name] = (used[name] ?? 0) + 1;
    // promptfoo's table is counted in rows, and each of its output columns is a run.
    const outputs = columns?.filter((name: string) => name.startsWith("[")).length || 1;
    expect.soft([traces.length, calls.length, used], file).toEqual([(rows ?? count) * outputs, toolCalls, tools]);
    if (rows) expect.soft(Object.keys(traces[0].metadata).sort(), file).toEqual(columns.toSorted());
    if (answer !== undefined) expect.soft(Array.from(traces[0].answer).slice(0, 200).join(""), file).toBe(answer);
    if (!tokens) continue;
    expect
      .soft([sum(traces.map(({ usage }) => usage?.input)), sum(traces.map(({ usage }) => usage?.output))], file)
      .toEqual([sum([tokens.input, tokens.cacheRead, tokens.cacheWrite]), sum([tokens.output, tokens.reasoning])]);
  }
});

test("a table with a message in each row gives conversations, unless that is turned off", async ({ app }) => {
  await app.open(textFile("chats.csv", "chat,role,text\n1,user,hi\n1,bot,hello\n2,user,bye\n2,bot,ciao"));
  await says(app, "Read 2 traces");
  await app.button("Change columns").click();
  await app.page.getByLabel("Each row is one message").click();
  await expect(app.page.getByRole("dialog")).toContainText("4 rows");
  await app.button("Read again").click();
  await says(app, "Read 4 traces");
});
