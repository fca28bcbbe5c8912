// What is stored stays whole with two tabs at work, and the browser is asked to keep it.
import { holdTable, rowsOf } from "./support/database.ts";
import { manyTraces, patternField, saveSmallSuite } from "./support/small-suite.ts";
import { expect, test } from "./support/test.ts";

test.describe("two tabs", () => {
  test("each takes up the other's edits", async ({ app, newTab }) => {
    await saveSmallSuite(app);
    const other = await newTab();
    const [here, there] = [await patternField(app), await patternField(other)];

    await here.fill("green");
    await other.expectPassed(2, 6);
    await expect(there).toHaveValue("green");
    await there.fill("blue");
    await app.expectPassed(3, 6);
  });

  for (const [choice, passed] of [
    ["Keep mine", 3],
    ["Take theirs", 2],
  ] as const) {
    test(`edits at the same moment are put to the user, who picks "${choice}"`, async ({ app, newTab }) => {
      await saveSmallSuite(app);
      const other = await newTab();
      const [here, there] = [await patternField(app), await patternField(other)];

      const release = await holdTable(app, "suites");
      await here.fill("green");
      await app.expectPassed(2, 6);
      await there.fill("blue");
      await other.expectPassed(3, 6);
      await release();

      await expect(other.button(choice)).toBeVisible();
      await expect(other.status("Saved")).toHaveCount(0);
      await other.button(choice).click();
      for (const tab of [other, app, await newTab()]) {
        await tab.expectPassed(passed, 6);
        await tab.expectSaved();
      }
      expect(await rowsOf(app, "versions")).toEqual(
        expect.arrayContaining(
          ["green", "blue"].map((pattern) =>
            expect.objectContaining({
              suite: expect.objectContaining({ graders: [expect.objectContaining({ pattern })] }),
            }),
          ),
        ),
      );
    });
  }

  test("a suite that the other erases is no longer called saved", async ({ app, newTab }) => {
    await saveSmallSuite(app);
    const other = await newTab("#/suites");
    await other.button("Delete Test suite").click();
    await other.button("Erase…").click();
    await other.button(/^Erase for good/).click();
    await expect(app.page.getByRole("alert")).toContainText("“Test suite” was erased in another tab.");
    await expect(app.status("Saved")).toHaveCount(0);
    await app.button("Try again").click();
    await expect(other.page.getByRole("list", { name: "Suites" })).toContainText("1 grader");
  });

  test("opening one leaves the other's import alone", async ({ app, newTab }) => {
    await saveSmallSuite(app);
    const release = await holdTable(app, "links");
    await app.open(manyTraces());
    await app.expectPassed(0, 600);
    const other = await newTab("#/new");
    await release();
    await app.expectSaved();
    await expect(other.page.getByText("cut short")).toHaveCount(0);
    await app.page.reload();
    await app.expectPassed(0, 600);
  });
});

for (const granted of [false, true]) {
  test(`persistent storage is asked for at the first save, and ${granted ? "granted" : "denied"}`, async ({
    context,
    newTab,
  }) => {
    let requests = 0;
    await context.exposeFunction("answerPersist", () => (requests++, granted));
    await context.addInitScript(`if (navigator.storage) navigator.storage.persist = () => answerPersist();`);
    const app = await newTab();
    await expect(app.page.getByLabel("Paste a trace")).toBeVisible();
    expect(requests).toBe(0);

    await saveSmallSuite(app);
    await expect.poll(() => requests).toBe(1);
    const offer = app.button("Export a copy");
    await expect(offer).toHaveCount(granted ? 0 : 1);
    if (granted) return;
    await offer.click();
    await expect(app.page.getByRole("dialog").getByRole("button", { name: "Download" })).toBeEnabled();
  });
}
