// The manual's pages, and their fenced examples by kind.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const manual = readdirSync("docs", { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".md"));
export const pages = ["README.md", "CHANGELOG.md", ...manual.sort().map((name) => join("docs", name))];

export const read = (page: string) => readFileSync(page, "utf8");

const FENCE = /^( *)(`{3,}|~{3,})(.*)\n([^]*?)^\1\2$/gm;
export const prose = (page: string) => read(page).replace(FENCE, "");

/** Each kind's language and a sign in its text. The first that fits counts. */
const KINDS = {
  world: ["json", /"world":/],
  suite: ["json", /"tracegrade\/suite"/],
  gate: ["json", /^\{\s*"gate":/],
  trace: ["json", /"steps":/],
  grader: ["json", /"type":/],
  agent: ["ts", /^export default \(\{ input/],
  typescript: ["ts", /^(export default|test\()/m],
  python: ["python", /^def grade\(/m],
  openaiExport: ["python", /"traces\.jsonl"/],
  vercelExport: ["js", /result\.totalUsage/],
  chat: ["text", /^User:/],
  suiteError: ["text", /^Grader \d/],
  yamlTask: ["yaml", /^task:/],
  workflow: ["yaml", /^jobs:/m],
  shell: ["sh", /./],
  session: ["console", /^\$ /],
  diagram: ["mermaid", /^flowchart /],
} satisfies Record<string, [string, RegExp]>;

export const examples = pages.flatMap((page) =>
  [...read(page).matchAll(FENCE)].map(({ 3: language, 4: text, index, input }) => ({
    place: `${page}:${input.slice(0, index).split("\n").length}`,
    kind: Object.entries(KINDS).find(([, [its, sign]]) => its === language && sign.test(text))?.[0],
    text,
  })),
);

/** A kind with no example is a fault, as its tests would pass without running. */
export function examplesOf(kind: keyof typeof KINDS) {
  const found = examples.filter((example) => example.kind === kind);
  if (found.length === 0) throw new Error(`The manual has no example of the kind "${kind}".`);
  return found;
}
