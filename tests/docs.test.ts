import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { graderSchemas } from "../src/model/grader-shape.ts";
import { suiteSchema } from "../src/model/suite-shape.ts";
import { pages, prose, read } from "./docs/manual.ts";

const captures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, found = ""]) => found);

/** As GitHub makes them. */
const anchors = (page: string) =>
  captures(prose(page), /^#+ (.+)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(pages)("the relative links of %s resolve", (page) => {
  const links = captures(prose(page).replace(/`[^`\n]*`/g, ""), /\]\((?!\w+:)([^)]+)\)/g);
  const broken = links.filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor !== undefined && !anchors(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the README leads to every page", () => {
  expect(pages.filter((page) => dirname(page) === "docs" && !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("the manual names every type of grader and every field of a suite", () => {
  const unnamed = (page: string, names: string[]) => names.filter((name) => !read(page).includes(`\`${name}\``));
  expect(
    unnamed(
      "docs/graders.md",
      graderSchemas.flatMap(({ shape }) => [...shape.type.def.values]),
    ),
  ).toEqual([]);
  expect(unnamed("docs/suite-file.md", Object.keys(suiteSchema.shape))).toEqual([]);
});
