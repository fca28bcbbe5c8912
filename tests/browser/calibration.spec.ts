import { readFileSync } from "node:fs";
import { answersFile, sample, SAMPLES, suiteFile, textFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

const VOUCH = "The labelled rows were chosen at random, or are all there are";

const go = (app, name) => app.page.getByRole("link", { name, exact: true }).click();
const figure = (app, name) => app.page.getByRole("group", { name, exact: true }).locator(".figure-value");
const trust = (app) => app.page.getByRole("group", { name: "How far to trust it" });
const cells = (app) => app.page.getByRole("table", { name: "Confusion matrix" }).locator("td[data-agrees]");
const tick = (app, name, on = true) => app.page.getByRole("checkbox", { name, exact: true }).setChecked(on);
const chooseJudge = (app, label) => app.page.getByLabel("Judge", { exact: true }).selectOption({ label });
const respell = (app, source, value, as) => app.page.getByLabel(`“${value}” in ${source} counts as`).selectOption(as);

async function openCalibration(app) {
  await go(app, "Review");
  await go(app, "Calibration");
}

async function openTable(app, ...files) {
  await app.open(...files);
  const confirm = app.page.getByRole("dialog").getByRole("button", { name: "Open", exact: true });
  await confirm.or(app.grid).first().waitFor();
  if (await confirm.isVisible()) await confirm.click();
  await app.expectSaved();
  await openCalibration(app);
}

for (const file of ["pandalm-human-vs-judges.csv", "pandalm-humans.json"])
  test(`${file} gives its published agreement`, async ({ app }) => {
    test.skip(!SAMPLES, "Needs the sample files");
    const known = JSON.parse(readFileSync(sample("traces/expected.json"), "utf8"));
    const { pairs } = (known.files ?? known).find((entry) => entry.file === `judge-labels/${file}`);
    await openTable(app, sample(`traces/judge-labels/${file}`));

    for (const { a, b, confusion, agreement, kappa, bMapped } of pairs) {
      await chooseJudge(app, b);
      // Those that are named as people's come ticked.
      for (const rater of new Set(pairs.flatMap((pair) => [pair.a, pair.b])))
        if (rater !== b) await tick(app, rater, false);
      await tick(app, a);
      if (bMapped) {
        await expect(app.page.getByText("Only one side uses “0”, “garbage”, “Tie”")).toBeVisible();
        await expect(app.page.getByText("These count as disagreements")).toBeVisible();
        for (const [value, as] of Object.entries(bMapped)) await respell(app, b, value, as);
      }
      const classes = Object.keys(confusion);
      await expect(cells(app)).toHaveText(
        classes.flatMap((down) => classes.map((across) => String(confusion[down][across] ?? 0))),
      );
      await expect(figure(app, "Kappa")).toContainText(kappa.toFixed(3));
      await expect(figure(app, "Agreement")).toContainText(`${(agreement * 100).toFixed(1)}%`);
      for (const name of classes) {
        const recall = confusion[name][name] / Object.values<number>(confusion[name]).reduce((sum, n) => sum + n);
        await expect(app.page.getByRole("row", { name: `People: ${name}` })).toContainText(
          `${(recall * 100).toFixed(1)}%`,
        );
      }
      await tick(app, a, false);
    }

    if (!file.endsWith(".json")) return;
    await chooseJudge(app, "motivation_app");
    for (const rater of ["annotator1", "annotator2", "annotator3"]) await tick(app, rater);
    for (const { a, b, kappa } of pairs)
      await expect(app.region("Between people").getByRole("row", { name: `${a} and ${b}` })).toContainText(
        kappa.toFixed(3),
      );
    await chooseJudge(app, "annotator3");
    await expect(trust(app)).toContainText("People agree with each other at");
  });

/** Scripted: 100 labelled rows, then 200 with a verdict alone. */
function scriptedTable() {
  const groups = { "good,yes": 45, "good,no": 5, "bad,yes": 10, "bad,no": 40, ",yes": 140, ",no": 60 };
  const rows = Object.entries(groups).flatMap(([marks, times]) => Array(times).fill(marks));
  const lines = rows.map(
    (marks, id) => `${id},Question ${id}?,Scripted reply number ${id} of this table: ${marks.split(",")[1]}.,${marks}`,
  );
  return textFile("marks.csv", ["id,input,output,person,machine", ...lines].join("\n"));
}

async function choosePerson(app) {
  await tick(app, "person");
  // It is open already where each side has labels of its own.
  const spellings = app.page.locator("details", { hasText: "Spelling of labels" }).first();
  if ((await spellings.getAttribute("open")) === null) await spellings.getByText("Spelling of labels").click();
  await respell(app, "person", "good", "pass");
  await respell(app, "person", "bad", "fail");
}

test("a column of verdicts is corrected only once its labels are vouched for", async ({ app }) => {
  await openTable(app, scriptedTable());
  await chooseJudge(app, "machine");
  await choosePerson(app);
  await respell(app, "machine", "yes", "pass");
  await respell(app, "machine", "no", "fail");
  await expect(figure(app, "Kappa")).toHaveText("0.700");
  await expect(app.page.getByText("describe these 100 rows alone")).toBeVisible();
  await expect(app.region("Corrected pass rate")).toBeHidden();

  await tick(app, VOUCH);
  await app.expectSaved();
  await app.page.reload();
  await expect(figure(app, "Kappa")).toHaveText("0.700 0.546 to 0.827");
  await expect(figure(app, "True-positive rate")).toHaveText("90.0% 78.6% to 95.7%");
  await expect(figure(app, "True-negative rate")).toHaveText("80.0% 67.0% to 88.8%");
  await expect(app.region("Corrected pass rate")).toContainText("about 71%, probably between 58% and 86%");
  await expect(app.region("Plan").getByRole("row", { name: "Calibrating, once" })).toContainText("1966.5$326.67");

  await app.page.getByText("Spelling of labels").first().click();
  await respell(app, "machine", "yes", "yes");
  await respell(app, "machine", "no", "no");
  await expect(trust(app)).toContainText("The two sides use different labels");
  await respell(app, "machine", "yes", "pass");
  await respell(app, "machine", "no", "pass");
  await expect(app.region("Corrected pass rate")).toContainText("do not yet show that this judge beats guessing");
  await cells(app).nth(0).getByRole("button").click();
  await expect(app.grid).toHaveAttribute("aria-rowcount", "51");
});

test("a calibration goes stale with its grader, and a prompt's examples never count", async ({ app }) => {
  const examples = [{ text: "Scripted reply number 3 of this table: yes.", pass: true }];
  const graders = [
    { name: "Says yes", type: "answer-contains", value: "yes" },
    { name: "Helpful", type: "judge", criterion: "Is it helpful?", model: "compatible/scripted", examples },
  ];
  await openTable(app, suiteFile(graders), scriptedTable());
  await choosePerson(app);
  await tick(app, VOUCH);
  await expect(app.button("1 used as examples in the prompt")).toBeVisible();

  await chooseJudge(app, "Says yes");
  await app.button("Keep this calibration").click();
  await go(app, "Results");
  await expect(app.region("Calibration")).toContainText(
    /Says yes calibrated On \d\d test labels.*Helpful not calibrated/,
  );

  await go(app, "Grade");
  const form = await app.editGrader("Says yes");
  await form
    .locator("textarea, input")
    .and(form.getByLabel(/text|value|contain/i))
    .first()
    .fill("reply");
  await expect(form.getByRole("button", { name: "Says yes" }).first()).toContainText("stale");
  await expect(app.grid.getByRole("columnheader").filter({ hasText: "Says yes" })).toContainText("stale");
  await go(app, "Results");
  await expect(app.region("Calibration")).toContainText("Says yes stale");
  await app.button("Report").click();
  const download = app.page.waitForEvent("download");
  await app.page.getByRole("menuitem", { name: "Markdown" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(/Says yes.*stale.*\n.*Helpful.*not calibrated/);

  await go(app, "Helpful");
  await expect(app.page.getByLabel("Judge", { exact: true })).toHaveValue("grader:Helpful");
});

test("labels from the planner's random queue count, and a person's overruling does not flatter the grader", async ({
  app,
}) => {
  const grader = { name: "Says yes", type: "answer-contains", value: "yes", overruledBy: "Did the agent succeed?" };
  await app.page.evaluate(() => localStorage.setItem("tracegrade:rater", "Scripted"));
  await app.page.reload();
  await app.open(suiteFile([grader]), answersFile(Array(6).fill("yes")));
  await app.expectSaved();
  await openCalibration(app);
  await app.button("Label 6 traces drawn at random").click();
  for (let label = 0; label < 6; label++) {
    await app.page.getByRole("button", { name: /^Fail/ }).click();
    await app.expectSaved();
  }
  await go(app, "Calibration");
  await expect(app.page.getByRole("group", { name: "Labels to show" })).toHaveText(/test on \(\d\).*tune on \(\d\)/);
  await expect(figure(app, "True-negative rate")).toContainText(/^0\.0%/);
});

test("a table of labels leads to a plain answer, with nothing left to label", async ({ app }) => {
  const groups = { "a,a": 150, "a,b": 50, "b,b": 150, "b,a": 30, "tie,a": 19, "tie,tie": 1 };
  const rows = Object.entries(groups).flatMap(([marks, times]) => Array(times).fill(marks));
  await app.open(textFile("labels.csv", ["idx,person,machine", ...rows.map((row, at) => `${at},${row}`)].join("\n")));
  await app.expectSaved();
  await app.page.reload();
  await expect(app.grid).toContainText("person: a · machine: a");
  await go(app, "Check a judge against the labels");
  await chooseJudge(app, "machine");
  await tick(app, "person");
  await expect(trust(app)).toContainText("It misses “tie” most, finding 5.0%");
  await app.page.getByText("Every trace in view is labelled").click();
  await expect(app.page.getByLabel("Judge is right, %")).toHaveValue("75");
  await expect(app.button(/drawn at random/)).toHaveCount(0);
  await app.page.setViewportSize({ width: 390, height: 800 });
  await expect(app.page.getByRole("list", { name: "Found by the judge" })).toContainText("“tie”: 5.0%");
});

test("a recorded score stands as the reference, under its own name", async ({ app }) => {
  const rows = Array.from({ length: 60 }, (_, at) => `Question ${at}?,${at % 2 ? "yes" : "no"},${at % 2}`);
  const graders = [
    { name: "rewarded", type: "recorded", score: "reward", min: 1 },
    { name: "Says yes", type: "answer-contains", value: "yes" },
  ];
  await openTable(app, suiteFile(graders), textFile("scored.csv", ["question,answer,reward", ...rows].join("\n")));
  await expect(trust(app)).toContainText("It agrees well");
  await expect(app.region("Judge against the source's reward")).not.toContainText(/people/i);
  await app.button(/^To test on/).click();
  await app.button("Keep this calibration").click();
  await expect(app.region("What to compare")).toContainText("of what the source's reward passed");
  await go(app, "Record");
  await expect(app.page.getByText("of what the source's reward passed").first()).toBeVisible();
});

test("the score that a grader reads is not offered as people's labels", async ({ app }) => {
  const table = textFile("scored.csv", "question,answer,reward,reader\nWhy?,So,1,good\nWhen?,Now,0,bad\nWho?,Me,1,bad");
  await app.open(suiteFile([{ name: "rewarded", type: "recorded", score: "reward", min: 1 }]), table);
  await app.expectPassed(2, 3);
  await openCalibration(app);
  await expect(app.region("What to compare")).toContainText("No calibration kept yet.");
  await expect(app.page.getByRole("checkbox", { name: "reader" })).toBeVisible();
  await expect(app.page.getByRole("checkbox", { name: "reward" })).toHaveCount(0);
});

test("letter case needs no setting, Yes and No take one click, and a colleague sees the same", async ({
  app,
  newProfile,
}) => {
  const rows = Array.from({ length: 40 }, (_, at) => {
    const labels = at === 0 ? "," : at % 2 ? `${at % 4 === 1 ? "Pass" : "PASS"},Yes` : "Fail,No";
    return `Question ${at}?,${at % 2 ? "yes" : "no"},${labels}`;
  });
  const table = textFile("labelled.csv", ["question,answer,first,second", ...rows].join("\n"));
  await openTable(app, suiteFile([{ name: "Says yes", type: "answer-contains", value: "yes" }]), table);
  await tick(app, "first");
  await tick(app, VOUCH);
  await expect(figure(app, "Agreement")).toContainText("100.0%");
  await tick(app, "first", false);
  await tick(app, "second");
  await tick(app, VOUCH);
  await expect(trust(app)).toContainText("The two sides use different labels");
  await expect(figure(app, "Agreement")).toHaveCount(0);
  await app.button("Count “No” as fail and “Yes” as pass").click();
  await expect(figure(app, "Agreement")).toContainText("100.0%");

  const colleague = await newProfile();
  await openTable(colleague, await app.export({ traces: true }));
  await expect(colleague.page.getByRole("checkbox", { name: VOUCH })).toBeChecked();
});

test("a table with answers and a judge's column leads to that judge's mistakes", async ({ app }) => {
  const verdicts = ["good,good", "good,bad", "bad,good", "bad,bad", "good,good"];
  const rows = verdicts.map((pair, at) => `Question ${at}?,Answer ${at}.,${pair}`);
  await app.open(textFile("judged.csv", ["question,answer,LLM judge,human", ...rows].join("\n")));
  await app.page.setViewportSize({ width: 390, height: 740 });
  await app.page.getByRole("tab", { name: "Graders" }).first().click();
  await app.page.getByRole("button", { name: "Check the judge in “LLM judge”" }).click();
  await expect(app.page.getByLabel("Judge", { exact: true })).toHaveValue("column:LLM judge");
  await expect(app.page.getByRole("checkbox", { name: "human" })).toBeChecked();
  await app.button("Read all 2 disagreements").click();
  await expect(app.grid.getByRole("rowheader")).toHaveText([/Question 1/, /Question 2/]);
});
