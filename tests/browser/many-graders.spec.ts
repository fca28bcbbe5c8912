import { answersFile, suiteFile } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

const saying = (word) => ({ name: `Says ${word}`, type: "answer-contains", value: word });

test("with many graders, the cells in sight stand under their own headings", async ({ app }) => {
  const graders = Array.from({ length: 40 }, (_, n) => saying(`w${n}.`));
  await app.open(suiteFile(graders), answersFile(["w0.", "w39."]));
  await app.expectVerdicts("Says w0.", ["pass", "fail"]);
  expect(await app.verdicts("Says w39.")).toEqual([]);

  await app.grid.focus();
  for (const _ of graders) await app.page.keyboard.press("ArrowRight");
  await app.expectVerdicts("Says w39.", ["fail", "pass"]);
  const cell = app.grid.getByLabel("Says w39.: fail");
  await expect(cell).toBeInViewport();
  await expect(cell).toHaveAttribute("data-cursor", "true");
  const heading = await app.grid.getByRole("columnheader").last().boundingBox();
  expect((await cell.boundingBox()).x).toBeCloseTo(heading.x, 0);

  // Columns that scroll away pass under the traces' names, in the heading too.
  for (const name of await app.grid.locator(".trace-cell").all()) {
    const isOnTop = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [0.2, 0.5, 0.8].every((share) =>
        element.contains(document.elementFromPoint(x + width * share, y + height / 2)),
      );
    };
    expect(await name.evaluate(isOnTop)).toBe(true);
  }
});

test("a grader moves up or down with its verdicts, and stays there", async ({ app }) => {
  const order = async () => Object.entries(await app.passCounts()).join(" ");
  await app.open(suiteFile([saying("a"), saying("b"), saying("c")]), answersFile(["a b", "a"]));
  await app.expectPassed(0, 2);
  await app.editGrader("Says c");
  await expect(app.button("Move down")).toHaveCount(0);
  await app.button("Move up").click();
  await app.button("Move up").click();
  await expect.poll(order).toBe("Says c,0 Says a,2 Says b,1");
  await app.button("Move down").click();
  await app.expectSaved();
  await app.page.reload();
  await expect.poll(order).toBe("Says a,2 Says c,0 Says b,1");
});
