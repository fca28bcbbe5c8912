// Scales the fixtures up to inputs of any size. Each copy has its own ids and texts, as in a real run.
import { strToU8, zipSync } from "fflate";
import Papa from "papaparse";

const MARK = "~copy~";
const COPY_DIGITS = 6;
const SESSION_BYTES = 100_000;
/** The median sample of two real `.eval` logs, of 100 and 50 samples, unpacks to 13.6 and 13.9 kB. */
const SAMPLE_BYTES = 13_600;
const ID_FIELD = /(?:^|[_.-])(?:uu)?id$|(?:Id|ID|Uuid)$/;

const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
const times = (count, make) => Array.from({ length: count }, (_, copy) => make(copy));

/** Large integers stay as they are written, as they cost the readers more. */
const parse = (text) => JSON.parse(text.replace(/(": ?)(\d{16,})(?=\s*[,}])/g, '$1"~int~$2"'));
const write = (value) => JSON.stringify(value).replace(/"~int~(\d+)"/g, "$1");

function recordsOf(text) {
  try {
    return [parse(text)];
  } catch {
    return text
      .trim()
      .split(/\n+(?=[{[])/)
      .map(parse);
  }
}

/** Text of about that length, in lines. `escapes` are the backslashes of a quote at its depth of JSON within JSON. */
function prose(length, escapes) {
  const line = `\\${escapes}nThe build stopped at step four, as the parcel list was empty.`;
  return line
    .repeat(Math.ceil(length / line.length))
    .slice(0, length)
    .replace(/\\+$/, "");
}

/**
 * Gives a function that writes the values' nth copy. `texts` are the messages and results that were read from them,
 * which grow until the copy has `bytesPerValue`.
 */
function copier(values, { texts, bytesPerValue = 0 }) {
  const ids = new Set();
  let valueCount = 0;
  const json = JSON.stringify(values, (key, value) => {
    valueCount++;
    if (ID_FIELD.test(key) && key !== "sessionId" && typeof value === "string" && /^[\w-]+$/.test(value))
      ids.add(value);
    return value;
  });
  const marked = [...ids, ...texts].filter((text) => /^[\w .,?!'-]+$/.test(text) && json.includes(text));
  const pattern = new RegExp(`(?<=")(?:${marked.map(escaped).join("|") || "(?!)"})(?=(\\\\*)"(?!:))`, "g");
  const found = json.match(pattern) ?? [];
  const missing = bytesPerValue * valueCount - json.length - found.length * COPY_DIGITS;
  const growth = Math.max(0, Math.floor(missing / (found.filter((text) => !ids.has(text)).length || 1)));
  const mark = (text, escapes) => text + MARK + (ids.has(text) ? "" : prose(growth, escapes));
  const templates = values.map((value) => write(value).replace(pattern, mark).split(MARK));
  return (copy) => templates.map((parts) => parts.join(copy.toString(16).padStart(COPY_DIGITS, "0")));
}

/** Files of one session each, in which the fixture's turns come again and again. */
export function sessions(text, shape) {
  const records = recordsOf(text);
  const [first, ...rest] = records;
  const lists = rest.length > 0 ? [rest] : Object.values(first).filter(Array.isArray);
  const frame = rest.length > 0 ? `${write(first)}\n"${MARK}"` : write(swap(first, ...lists));
  const [opening, ...closings] = frame.split(`"${MARK}"`);
  const copiers = lists.map((list) => copier(list, shape));
  const rounds = Math.ceil(SESSION_BYTES / copiers.flatMap((copyOf) => copyOf(0)).join().length);
  const listed = (items) => (rest.length > 0 ? items.join("\n") : `[${items.join(",")}]`);
  const itemsOf = (copyOf, file) => times(rounds, (round) => copyOf(file * rounds + round)).flat();
  return (count) =>
    times(
      count,
      (file) => opening + copiers.map((copyOf, at) => listed(itemsOf(copyOf, file)) + closings[at]).join(""),
    );
}

/** An Inspect log in which each sample's messages and events come again and again, until it has a real sample's size. */
export function longSamples({ text, shape }) {
  const log = parse(text);
  const [before, after] = write(swap(log, log.samples)).split(`"${MARK}"`);
  const fullest = log.samples.reduce((a, b) => (write(b).length > write(a).length ? b : a));
  // Whatever follows the start of scoring is not read, so that stays at the end.
  const scoring = fullest.events.findIndex(({ type }) => type === "scorers");
  const copyOf = copier([fullest.messages, fullest.events.slice(0, scoring)], shape);
  const frame = { ...fullest, messages: [], events: fullest.events.slice(scoring) };
  const rounds = Math.round((SAMPLE_BYTES - write(frame).length) / copyOf(0).join().length);
  const sample = (id) => {
    const turns = times(rounds, (round) => copyOf(id * rounds + round).map(parse));
    const [messages, events] = [0, 1].map((list) => turns.flatMap((turn) => turn[list]));
    return write({ ...frame, id, messages, events: [...events, ...frame.events] });
  };
  return (count) => [`${before}[${times(count, sample).join(",")}]${after}`];
}

/** The lists near the top of a document, largest first. One of them holds its traces. */
function listsIn(value, levels = 2) {
  if (Array.isArray(value)) return [value];
  if (levels === 0 || typeof value !== "object" || value === null) return [];
  return Object.values(value)
    .flatMap((inner) => listsIn(inner, levels - 1))
    .sort((a, b) => write(b).length - write(a).length);
}

/** Ways to repeat a JSON fixture, likeliest first. Each takes a number of copies, and gives the files' contents. */
export function jsonScalers(text, shape, traces) {
  const records = recordsOf(text);
  const copyOf = copier(records, shape);
  const asFiles = (count) => times(count, (copy) => copyOf(copy).join("\n"));
  const asLines = (count) => [asFiles(count).join("\n")];
  const [document] = records;
  const asLongerList = (list) => {
    const copyOfItems = copier(list, shape);
    const [before, after] = write(swap(document, list)).split(`"${MARK}"`);
    return (count) => [`${before}[${times(count, (copy) => copyOfItems(copy).join(",")).join(",")}]${after}`];
  };
  // More replies to one request would give more traces from next to no bytes.
  const lists = records.length === 1 && (traces > 1 || !("request" in document)) ? listsIn(document) : [];
  return [...lists.map(asLongerList), asLines, asFiles];
}

const swap = (document, ...lists) =>
  JSON.parse(JSON.stringify(document, (_, value) => (lists.includes(value) ? MARK : value)));

const QUESTION = 'I ordered the "Harbour" lamp three weeks ago, and it has not come. Where is order ';
const ANSWER = "It left the warehouse on Monday, and should reach you by Friday. Its tracking number is ";

export const chat = (count) =>
  times(count, (copy) =>
    times(10, (turn) => `User: ${QUESTION}${copy}-${turn}?\nAssistant: ${ANSWER}${copy}.\n`).join(""),
  );

/** Plain text has no parser to compare with, so the same turns are written as JSON for `JSON.parse`. */
export const chatAsJson = (text) =>
  JSON.stringify([...text.matchAll(/^(\w+): (.*)/gm)].map(([, role, content]) => ({ role, content })));

const rows = (count) => [["id", "question", "answer"], ...times(count, (row) => [row, QUESTION + row, ANSWER + row])];

export const table = (delimiter) => (count) => [Papa.unparse(rows(count), { delimiter })];

export const otherJson = (count) => [
  times(count, (row) => JSON.stringify({ id: row, question: QUESTION + row, answer: ANSWER + row })).join("\n"),
];

export function workbook(count) {
  const cell = (row) => (text, column) => `<c r="${"ABC"[column]}${row}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const data = rows(count).map((cells, row) => `<row r="${row + 1}">${cells.map(cell(row + 1)).join("")}</row>`);
  const types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const entries = {
    "xl/workbook.xml": `<workbook xmlns:r="${types}"><sheets><sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="${types}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${data.join("")}</sheetData></worksheet>`,
  };
  return [zipOf(Object.entries(entries))];
}

/** An Inspect log as an archive, with one entry for each sample. */
export function evalArchive(log) {
  const { samples, ...header } = JSON.parse(log);
  const entries = samples.map((sample, position) => [`samples/${position}_epoch_1.json`, JSON.stringify(sample)]);
  return zipOf([["header.json", JSON.stringify(header)], ...entries]);
}

export const zipOf = (entries) =>
  zipSync(Object.fromEntries(entries.map(([name, text]) => [name, strToU8(text)])), { level: 1 });
