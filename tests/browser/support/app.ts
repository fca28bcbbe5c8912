import { expect, type Page } from "@playwright/test";

/** A path on disk, or a file made by one of the functions in files.ts. One call takes only one of the two kinds. */
type Openable = string | { name: string; mimeType: string; buffer: Buffer };

/** One tab of the app, driven as a person would drive it. */
export class App {
  constructor(
    readonly page: Page,
    readonly url: string,
  ) {}

  region = (name: string) => this.page.getByRole("region", { name, exact: true });
  button = (name: string | RegExp) => this.page.getByRole("button", { name, exact: true });
  status = (text: string) => this.page.getByRole("status").getByText(text, { exact: true });

  get grid() {
    return this.page.getByRole("grid", { name: "Traces" });
  }

  /** Without a fragment, the app resumes where it was left. */
  async visit(fragment = "") {
    await this.page.goto(this.url + fragment);
  }

  openScreen = (name: string) => this.page.getByRole("navigation").getByRole("link", { name }).click();

  async open(...files: Openable[]) {
    const input = this.page.getByLabel("Open files", { exact: true }).first();
    await input.setInputFiles(files as string[]);
  }

  /** Pastes onto the page at large, not into a field. */
  async paste(text: string) {
    await this.page.getByLabel("Open files", { exact: true }).first().waitFor({ state: "attached" });
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  async runCode() {
    await this.button("Run this suite's code").click();
  }

  async expectPassed(passed: number, of: number) {
    const [some, all] = [passed, of].map((count) => count.toLocaleString("en-US"));
    await expect(this.status(`${some} of ${all} traces passed`)).toBeVisible();
  }

  async expectSaved() {
    await expect(this.status("Saved")).toBeVisible();
  }

  /** The pass count over each column, by the grader's name. */
  async passCounts() {
    const labels = await this.#labels('[role="columnheader"] button[aria-label]');
    const found = labels.map((label) => /^(.*): ([\d,]+) of [\d,]+ passed$/.exec(label)).filter((match) => !!match);
    return Object.fromEntries(found.map(([, name, count]) => [name, Number(count.replaceAll(",", ""))]));
  }

  /** One grader's verdicts, top to bottom, on the rows that are drawn. */
  async verdicts(grader: string) {
    const labels = await this.#labels("[aria-label]");
    const own = labels.filter((label) => label.startsWith(`${grader}: `)).map((label) => label.split(": ").at(-1));
    return own.filter((status) => /^(pass|fail|unscored|error)$/.test(status));
  }

  async expectVerdicts(grader: string, statuses: string[]) {
    await expect.poll(() => this.verdicts(grader), { message: `verdicts of "${grader}"` }).toEqual(statuses);
  }

  /** Clicks the first such verdict, which opens its trace. */
  async showVerdict(grader: string, status: string) {
    await this.grid.getByLabel(`${grader}: ${status}`, { exact: true }).first().click();
  }

  /** Opens a grader's form, and returns the region that holds it. */
  async editGrader(name: string) {
    await this.region("Graders").getByRole("button", { name }).first().click();
    return this.region("Graders");
  }

  /** Exports the open suite, and returns the path of the downloaded file. */
  async export({ traces }: { traces: boolean }) {
    await this.button("Share").click();
    const dialog = this.page.getByRole("dialog");
    await dialog.getByRole("checkbox", { name: "Include traces" }).setChecked(traces);
    const download = this.page.waitForEvent("download");
    await dialog.getByRole("button", { name: "Download" }).click();
    const path = await (await download).path();
    await this.page.keyboard.press("Escape");
    return path;
  }

  #labels(selector: string) {
    return this.grid.locator(selector).evaluateAll((all) => all.map((element) => element.ariaLabel ?? ""));
  }
}
