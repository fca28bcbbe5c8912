// The input that a seed and an index stand for.
import { deflateRawSync, gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { mutateBytes } from "./mutate-bytes.ts";
import { mutateValue, withLiterals } from "./mutate-values.ts";
import { randomFor } from "./random.ts";
import type { Seed, Seeds } from "./seeds.ts";

/** Of each 200 inputs. Archives and YAML take several times as long to open as the rest. */
const SHARES = {
  json: 112,
  table: 22,
  chat: 14,
  tasks: 4,
  suite: 32,
  link: 5,
  yaml: 4,
  gz: 1,
  zip: 2,
  eval: 2,
  xlsx: 1,
  backup: 1,
};
export type Kind = keyof typeof SHARES;
export const KINDS = Object.keys(SHARES) as Kind[];
const TURNS = KINDS.flatMap((kind) => Array<Kind>(SHARES[kind]).fill(kind));

export interface Input {
  kind: Kind;
  name: string;
  bytes: Buffer;
  /** What it held before any packing. */
  contents: Buffer[];
  /** The files that a configuration may name. */
  beside?: Seed[];
  partBytes?: number;
}

export function inputAt(seeds: Seeds, seed: number, index: number): Input {
  const random = randomFor(seed, index);
  const { pick, oneIn, below } = random;
  const kind = TURNS[index % TURNS.length];
  const contents: Buffer[] = [];

  const times = () => (oneIn(2) ? 1 : 2 + below(3));
  function damaged(bytes: Buffer): Buffer {
    for (let left = times(); left > 0; left--)
      bytes = mutateBytes(bytes, oneIn(2) ? bytes : pick(seeds.json).bytes, random);
    return bytes;
  }
  function restructured({ records, write }: Seed): Buffer {
    const root = JSON.parse(records);
    for (let left = times(); left > 0; left--) mutateValue(root, seeds.known, random);
    return Buffer.from(withLiterals(write(root)));
  }
  function mutated(from: Seed): Seed {
    // Most changes to bytes end at the parser, so fewer inputs get them.
    const bytes = from.records && !oneIn(4) ? restructured(from) : damaged(from.bytes);
    contents.push(bytes);
    return { name: from.name, bytes };
  }
  const oneMutated = (files: Seed[], chosen = pick(files)) =>
    files.map((file) => (file === chosen ? mutated(file) : file));
  /** Either the packing is damaged, or what it holds. */
  function packed(name: string, files: Seed[], pack: (files: Seed[]) => Buffer): Seed {
    contents.push(...files.map(({ bytes }) => bytes));
    return { name, bytes: oneIn(3) ? damaged(pack(files)) : pack(oneMutated(files)) };
  }
  const zip = (files: Seed[]) => {
    const entries = Object.fromEntries(files.map(({ name, bytes }) => [name, bytes]));
    return Buffer.from(zipSync(entries, { level: pick([0, 1] as const), mem: 0, mtime: "2020-01-01T12:00" }));
  };
  const anyTraces = () => pick(pick([seeds.json, seeds.json, seeds.tables, seeds.chats]));

  const make: Record<Kind, () => Seed & Partial<Input>> = {
    json: () => ({ ...mutated(pick(seeds.json)), partBytes: oneIn(8) ? 200 + below(2000) : undefined }),
    table: () => mutated(pick(seeds.tables)),
    chat: () => mutated(pick(seeds.chats)),
    tasks: () => mutated(pick(oneIn(2) ? seeds.tables : seeds.json)),
    suite: () => mutated(pick(seeds.suites)),
    link: () => {
      const { bytes } = packed("link", [pick(seeds.suites)], ([file]) => deflateRawSync(file.bytes));
      const text = Buffer.from(bytes.toString("base64url"));
      return { name: "link", bytes: oneIn(8) ? damaged(text) : text };
    },
    yaml: () => {
      const config = pick(seeds.yaml);
      const namesFiles = config.bytes.includes("more.csv") && oneIn(2);
      return namesFiles
        ? { ...config, beside: oneMutated(seeds.beside) }
        : { ...mutated(config), beside: seeds.beside };
    },
    gz: () => packed("traces.gz", [anyTraces()], ([file]) => gzipSync(file.bytes)),
    zip: () => {
      if (seeds.packed.length > 0 && oneIn(2)) return mutated(pick(seeds.packed));
      return packed(
        "traces.zip",
        [anyTraces(), oneIn(4) ? { name: "log.eval", bytes: zip(seeds.evalLog) } : anyTraces()],
        zip,
      );
    },
    eval: () => packed("log.eval", seeds.evalLog, zip),
    xlsx: () => packed("book.xlsx", seeds.workbook, zip),
    backup: () => packed("backup.zip", seeds.backup, zip),
  };
  return { kind, contents, ...make[kind]() };
}
