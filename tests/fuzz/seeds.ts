// The sound files that inputs are made from.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { unzipSync } from "fflate";
import Papa from "papaparse";
import { parse, stringify } from "yaml";
import { workbook } from "../workbook.ts";
import { slotsIn } from "./mutate-values.ts";

export interface Seed {
  name: string;
  bytes: Buffer;
  /** For a file with a structure: its records as JSON, and how to write them back. */
  records?: string;
  write?: (records: unknown[]) => string;
}

const LARGEST = 40_000;

const asLines = (records: unknown[]) => records.map((record) => JSON.stringify(record)).join("\n");
const asYaml = (records: unknown[]) => stringify(records[0], { aliasDuplicateObjects: false }) ?? "";
const cellsOf = (row: unknown) => [row].flat().map((cell) => (typeof cell === "string" ? cell : JSON.stringify(cell)));

function seedOf(name: string, bytes: Buffer): Seed {
  const text = bytes.toString();
  const structured = (records: unknown[], write: Seed["write"]) => ({
    name,
    bytes,
    records: JSON.stringify(records),
    write,
  });
  if (/\.ya?ml$/.test(name)) return structured([parse(text, { merge: true })], asYaml);
  if (/\.[ct]sv$/.test(name)) {
    const { data, meta } = Papa.parse(text);
    return structured(data, (rows) => Papa.unparse(rows.map(cellsOf), { delimiter: meta.delimiter }));
  }
  if (!/\.(?:jsonl?|traj)$/.test(name)) return { name, bytes };
  const texts = name.endsWith(".jsonl") ? text.trim().split(/\n+(?=[{[])/) : [text];
  return structured(JSON.parse(`[${texts.join()}]`), asLines);
}

const jsonSeed = (name: string, value: unknown) => seedOf(name, Buffer.from(JSON.stringify(value)));

const seedsIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .sort()
    .map((path) => join(folder, path))
    .filter((path) => statSync(path).isFile() && statSync(path).size <= LARGEST)
    .map((path) => seedOf(basename(path), readFileSync(path)));

const SHEETS = { Notes: [["Scripted"]], May: [["Quiz"], ["question", "response", "score"], ["A tenth?", "0.1", 1]] };
const MORE_CELLS = '<c r="A4" t="s"><v>0</v></c><c r="B4" s="0"><v>45000</v></c><c r="C4" t="b"><v>1</v></c>';

/** With a shared text, a date and a flag, as spreadsheets write them. */
function workbookParts(): Seed[] {
  const parts = Object.entries(unzipSync(workbook(SHEETS))).map(([name, bytes]) => [
    name,
    Buffer.from(bytes).toString(),
  ]);
  return [
    ...parts.map(([name, xml]) => [name, xml.replace(/<row r="3">.*<\/row>/, `$&<row r="4">${MORE_CELLS}</row>`)]),
    ["xl/sharedStrings.xml", "<sst><si><t>When?</t></si></sst>"],
    ["xl/styles.xml", '<styleSheet><cellXfs><xf numFmtId="14"/></cellXfs></styleSheet>'],
  ].map(([name, xml]) => seedOf(name, Buffer.from(xml)));
}

/** `more` is a folder of further traces and configurations. */
export function loadSeeds(fixtures: string, more?: string) {
  const all = [
    ...["formats", "fuzz", "foreign/shop"].map((folder) => join(fixtures, folder)),
    ...(more ? [more] : []),
  ].flatMap(seedsIn);
  const named = (name: string) => all.find((seed) => seed.name === name);
  const recordsOf = (name: string) => JSON.parse(named(name).records);
  const files = all.filter(({ name }) => name !== "suites.jsonl");
  const matching = (pattern: RegExp) => files.filter(({ name }) => pattern.test(name));

  const suites = recordsOf("suites.jsonl");
  const [{ samples, ...header }] = recordsOf("inspect.json");
  const { runs: _, review, ...suite } = suites.at(-1);
  const versions = [{ at: 1, note: "First", named: true, suite }];
  return {
    json: matching(/\.(?:jsonl?|traj)$/),
    tables: matching(/\.[ct]sv$/),
    chats: matching(/^chat\./),
    packed: matching(/\.(?:eval|xlsx|zip|gz)$/),
    yaml: matching(/\.ya?ml$/),
    beside: [named("more.csv"), named("policy.txt")],
    suites: [...suites.map((one) => jsonSeed("suite.json", one)), ...seedsIn(join(fixtures, "suites"))],
    saved: named("saved.jsonl"),
    workbook: workbookParts(),
    evalLog: [jsonSeed("header.json", header), ...samples.map((one, at) => jsonSeed(`samples/${at}.json`, one))],
    backup: [
      jsonSeed("backup.json", {
        format: "tracegrade/backup",
        version: 1,
        suites: [{ suite, review, record: ["{}"], versions, runs: [{ run: 0, joinDiffering: true }] }],
        runs: [{ name: "First", createdAt: 1 }],
      }),
      { ...named("saved.jsonl"), name: "runs/1.jsonl" },
    ],
    known: all
      .flatMap(({ records = "[]" }) => slotsIn(JSON.parse(records)))
      .filter(([, key]) => typeof key === "string"),
  };
}

export type Seeds = ReturnType<typeof loadSeeds>;
