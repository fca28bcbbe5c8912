import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import type { Page } from "puppeteer-core";

interface File {
  name: string;
  buffer: Buffer;
}

export const region = (name: string) => `section[aria-label="${name}"]`;
const GRID = '[role="grid"][aria-label="Traces"]';

/** One tab of the app in Firefox, driven as a person would drive it. */
export class Tab {
  constructor(
    readonly page: Page,
    private readonly folders: { uploads: string; downloads: string },
  ) {}

  click = (selector: string) => this.page.locator(selector).click();

  /** Clicks the button or checkbox with this text. */
  press = (text: string) => this.click(`xpath/.//*[self::button or self::label][normalize-space()="${text}"]`);

  /** Clicks the item of the open menu whose text starts so. */
  choose = (text: string) => this.click(`xpath/.//*[@role="menuitem"][starts-with(normalize-space(), "${text}")]`);

  runCode = () => this.press("Run this suite's code");

  async open(...files: File[]) {
    mkdirSync(this.folders.uploads, { recursive: true });
    const paths = files.map(({ name }) => join(this.folders.uploads, name));
    files.forEach(({ buffer }, position) => writeFileSync(paths[position], buffer));
    const input = await this.page.waitForSelector('header input[type="file"]');
    await input.uploadFile(...paths);
  }

  /** Through the real clipboard, into whatever has the focus. */
  async paste(text: string) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.#shortcut("v");
  }

  async addGrader(kind: string) {
    await this.press("Add grader");
    await this.choose(kind);
  }

  async writeCode(source: string) {
    await this.click(".monaco-editor .view-line");
    await this.#shortcut("a");
    await this.paste(source);
  }

  /** Clicks the first such verdict, which opens its trace. */
  showVerdict = (grader: string, status: string) => this.click(`${GRID} [aria-label="${grader}: ${status}"]`);

  /** Exports the open suite with its traces, and returns the downloaded file. */
  async export(): Promise<File> {
    await this.press("Share");
    await this.press("Include traces");
    await this.press("Download");
    const { downloads } = this.folders;
    // Firefox puts an empty file under the final name while it writes to another.
    const names = () => (existsSync(downloads) ? readdirSync(downloads) : []);
    const read = () => readFileSync(join(downloads, names()[0]));
    await expect(() => {
      expect(names()).toEqual([expect.not.stringMatching(/\.part$/)]);
      expect(read().length).toBeGreaterThan(0);
    }).toPass({ timeout: 30_000 });
    await this.page.keyboard.press("Escape");
    return { name: names()[0], buffer: read() };
  }

  expectText = (selector: string, text: string) =>
    expect.poll(async () => (await this.#texts(selector)).join("\n"), { message: selector }).toContain(text);

  expectPassed = (passed: number, of: number) => this.#expectStatus(`${passed} of ${of} traces passed`);

  expectSaved = () => this.#expectStatus("Saved");

  /** One grader's verdicts, top to bottom, on the rows that are drawn. */
  async expectVerdicts(grader: string, statuses: string[]) {
    const drawn = () =>
      this.#labels(`[role="gridcell"] [aria-label^="${grader}: "], [role="gridcell"][aria-label^="${grader}: "]`);
    await expect.poll(drawn).toEqual(statuses.map((status) => `${grader}: ${status}`));
  }

  /** The figure over the column of each of the suite's graders, in their order. */
  async expectPassCounts(suite: File, counts: number[], of: number) {
    const { graders } = JSON.parse(suite.buffer.toString());
    const labels = graders.map(({ name }, column) => `${name}: ${counts[column]} of ${of} passed`);
    await expect.poll(() => this.#labels('[role="columnheader"] button')).toEqual(expect.arrayContaining(labels));
  }

  #expectStatus = (text: string) =>
    expect.poll(() => this.#texts('[role="status"], [role="status"] *')).toContain(text);

  #texts = (selector: string) =>
    this.page.evaluate((all) => [...document.querySelectorAll(all)].map((one) => one.textContent.trim()), selector);

  #labels = (selector: string) =>
    this.page.evaluate(
      (all) => [...document.querySelectorAll(all)].map((one) => one.ariaLabel),
      `${GRID} :is(${selector})`,
    );

  async #shortcut(key: "a" | "v") {
    const modifier = process.platform === "darwin" ? "Meta" : "Control";
    await this.page.keyboard.down(modifier);
    await this.page.keyboard.press(key);
    await this.page.keyboard.up(modifier);
  }
}
