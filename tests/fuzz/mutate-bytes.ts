import type { Random } from "./random.ts";

const WORDS = [
  "\r\n",
  "\n\n",
  '""',
  "\\u",
  "\\ud800",
  "```\n",
  "NaN",
  "-Infinity",
  "1e999",
  "null",
  "__proto__",
  "constructor",
];
const MARKUP = ["9".repeat(30), "\nUser: ", "\n---\n", "{{", "}}", "<", "</", "&#0;"];
const TOKENS = [...'{}[]",:;\t\n\r\\\0#|*&!-\uFEFF\u2028😀'.split(/(?:)/u), ...WORDS, ...MARKUP].map((token) =>
  Buffer.from(token),
);
const NUMBERS = ["", "0", "-1", "2", "1.5", "1e20", "1e999", "4294967296", "9".repeat(30)];
const NOT_UTF8 = [[0xff, 0xfe], [0xc3], [0xed, 0xa0, 0x80], [0xf0, 0x9f]].map((bytes) => Buffer.from(bytes));

/** One flip, cut, insertion, splice with `other`, repeat, or change to the lines or the encoding. */
export function mutateBytes(bytes: Buffer, other: Buffer, { below, pick, oneIn }: Random): Buffer {
  const at = below(bytes.length + 1);
  const span = 1 + below(oneIn(4) ? bytes.length : 12);
  const replace = (length: number, ...parts: Buffer[]) =>
    Buffer.concat([bytes.subarray(0, at), ...parts, bytes.subarray(at + length)]);
  const withLines = (change: (lines: string[]) => string[]) =>
    Buffer.from(change(bytes.toString("latin1").split("\n")).join("\n"), "latin1");
  const from = below(other.length);
  return pick([
    () => replace(1, Buffer.of(bytes[at] ^ (1 << below(8)))),
    () => replace(pick([1, 2, 4]), Buffer.alloc(pick([1, 2, 4]), pick([0, 0x7f, 0xff]))),
    () => replace(span),
    () => {
      const digits = /\d+/.exec(bytes.toString("latin1", at));
      const [start, length] = [at + (digits?.index ?? 0), digits?.[0].length ?? 0];
      return Buffer.concat([bytes.subarray(0, start), Buffer.from(pick(NUMBERS)), bytes.subarray(start + length)]);
    },
    () => (oneIn(4) ? bytes.subarray(at) : bytes.subarray(0, at)),
    () => replace(below(2), pick(TOKENS)),
    () => replace(0, pick(oneIn(2) ? NOT_UTF8 : TOKENS)),
    () => replace(below(span), other.subarray(from, from + span)),
    () => replace(0, ...Array(span > 12 ? 2 : pick([2, 30, 300])).fill(bytes.subarray(at, at + span))),
    () => withLines((lines) => lines.toSpliced(below(lines.length), below(2), ...(oneIn(2) ? [pick(lines)] : []))),
    () =>
      pick([
        () => withLines((lines) => lines.map((line) => `${line}\r`)),
        () => withLines((lines) => lines.reverse()),
        () => Buffer.from(`\uFEFF${bytes.toString()}`, pick(["utf8", "utf16le"] as const)),
        () => Buffer.concat([bytes, other]),
      ])(),
  ])();
}
