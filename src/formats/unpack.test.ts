import { gzipSync, strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { unpack } from "./unpack.ts";

const text = strToU8('{"messages": []}');
const open = (bytes: Uint8Array<ArrayBuffer>, limit?: number) => unpack([new File([bytes], "drop")], limit);

test("archives are opened by content, nested too, and what holds no traces is named", async () => {
  const { files, ignored } = await open(
    zipSync({
      "run/a.json": text,
      "run/b.jsonl.gz": gzipSync(text),
      inner: zipSync({ "c.json": text }),
      "__MACOSX/run/._a.json": text,
      "run/.DS_Store": text,
      "chart.png": text,
      data: new Uint8Array(9),
    }),
  );
  expect(files.map(({ name }) => name)).toEqual(["a.json", "b.jsonl", "c.json"]);
  for (const file of files) expect(await file.text()).toBe('{"messages": []}');
  expect(ignored.map(({ name }) => name)).toEqual(["drop/chart.png", "drop/data"]);
});

test("an archive of a hidden folder, such as a coding agent's, is not taken for clutter", async () => {
  expect((await open(zipSync({ ".claude/projects/a.jsonl": text, ".git/HEAD": text }))).files).toHaveLength(1);
});

test.each(["backup.json", "xl/workbook.xml", "_journal/start.json"])("an archive with %s stays whole", async (path) => {
  expect((await open(zipSync({ [path]: text }))).files).toMatchObject([{ name: "drop" }]);
});

test("gzip files that were joined are read to the end", async () => {
  const { files } = await unpack([new File([gzipSync(strToU8("a\n")), gzipSync(strToU8("b\n"))], "log.gz")]);
  expect(await files[0]?.text()).toBe("a\nb\n");
});

test.each([gzipSync(text), zipSync({ "a.json": text })])("archive %# is named when cut short", async (bytes) => {
  expect(await open(bytes.slice(0, -12))).toMatchObject({
    files: [],
    ignored: [{ name: "drop", cause: expect.stringContaining("cut short"), broken: true }],
  });
});

test("nesting is bounded", async () => {
  const nested = [1, 2, 3, 4, 5].reduce((bytes) => gzipSync(bytes), text);
  expect((await open(nested)).ignored[0]?.cause).toContain("nested past the limit");
});

const large = new Uint8Array(600_000).fill(0x20);

test.each([
  gzipSync(new Uint8Array(2_000_000)),
  zipSync({ a: large, b: large }),
  zipSync({ a: gzipSync(large), b: gzipSync(large) }),
])("archive %# unpacks past the limit", async (bytes) => {
  await expect(open(bytes, 1_000_000)).rejects.toThrow("limit of 1 MB");
});

test("an archive that understates its size gives no file", async () => {
  const bytes = zipSync({ a: large });
  const view = new DataView(bytes.buffer);
  for (const at of [22, Buffer.from(bytes).indexOf("PK\x01\x02") + 24]) view.setUint32(at, 10, true);
  const outcome = await open(bytes, 100_000).then(({ ignored }) => ignored[0]?.cause, String);
  expect(outcome).toMatch(/limit|damaged/);
});

test.each([0, 6] as const)("a small file whose checksum is wrong is named, at level %i", async (level) => {
  const bytes = zipSync({ a: text, b: text }, { level });
  const view = new DataView(bytes.buffer);
  for (const at of [14, Buffer.from(bytes).indexOf("PK\x01\x02") + 16]) view.setUint32(at, 1, true);
  expect(await open(bytes)).toMatchObject({
    files: [{ name: "b" }],
    ignored: [{ name: "drop/a", cause: expect.stringContaining("damaged") }],
  });
});

test("a small file is refused where only its start has the stated size and checksum", async () => {
  const start = zipSync({ a: text });
  const bytes = zipSync({ a: Uint8Array.of(...text, ...text) });
  const view = new DataView(bytes.buffer);
  for (const at of [14, Buffer.from(bytes).indexOf("PK\x01\x02") + 16]) {
    bytes.set(start.subarray(14, 18), at);
    view.setUint32(at + 8, text.length, true);
  }
  expect(await open(bytes)).toMatchObject({ files: [], ignored: [{ cause: expect.stringContaining("damaged") }] });
});

test("a sub-agent's file joins its session's", async () => {
  const line = '{"sessionId": "s1"}';
  const { files } = await open(zipSync({ "s1.jsonl": text, "s1/subagents/agent-a.jsonl": strToU8(line) }));
  expect(await Promise.all(files.map((file) => file.text()))).toEqual([`{"messages": []}\n${line}`]);
});
