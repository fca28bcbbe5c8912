// A backup is a zip: backup.json for suites and their history, and one JSON Lines file of traces for each run.
import { BlobReader, BlobWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core-native.js";
import * as z from "zod/mini";
import { isObject, parseJson } from "../model/json.ts";
import type { Review } from "../model/label.ts";
import { reviewSchema } from "../model/label-shape.ts";
import { InputError, LIMITS } from "../model/limits.ts";
import type { Suite } from "../model/suite.ts";
import { sumBy } from "../model/sum.ts";
import { byteSize } from "../model/words.ts";
import { damaged, entriesOf } from "./archive.ts";
import { readSuiteFile, suiteFileObject } from "./suite-file.ts";

const FORMAT = "tracegrade/backup";
const VERSION = 1;
const INDEX = "backup.json";

const indexSchema = z.object({
  version: z.literal(VERSION),
  suites: z.array(
    z.object({
      suite: z.unknown(),
      deletedAt: z.optional(z.number()),
      review: z.optional(reviewSchema),
      record: z.optional(z.array(z.string())),
      versions: z.array(z.object({ at: z.number(), note: z.string(), named: z.boolean(), suite: z.unknown() })),
      runs: z.array(
        z.object({ run: z.int(), joinDiffering: z.optional(z.boolean()), removedAt: z.optional(z.number()) }),
      ),
    }),
  ),
  runs: z.array(z.object({ name: z.string(), createdAt: z.number(), skippedCount: z.optional(z.int()) })),
});

export interface Backup {
  suites: {
    suite: Suite;
    deletedAt?: number;
    review?: Review;
    /** The lines of its record. */
    record?: string[];
    versions: { at: number; note: string; named: boolean; suite: Suite }[];
    /** `run` is a position in the backup's runs, which suites may share. */
    runs: { run: number; joinDiffering?: boolean; removedAt?: number }[];
  }[];
  runs: { name: string; createdAt: number; skippedCount?: number; traces: Blob }[];
}

const runPath = (position: number) => `runs/${position + 1}.jsonl`;

export async function writeBackup({ suites, runs }: Backup): Promise<Blob> {
  const index = {
    format: FORMAT,
    version: VERSION,
    suites: suites.map((entry) => ({
      ...entry,
      suite: suiteFileObject(entry.suite),
      versions: entry.versions.map((version) => ({ ...version, suite: suiteFileObject(version.suite) })),
    })),
    runs: runs.map(({ name, createdAt, skippedCount }) => ({ name, createdAt, skippedCount })),
  };
  const zip = new ZipWriter(new BlobWriter("application/zip"));
  await zip.add(INDEX, new BlobReader(new Blob([JSON.stringify(index)])));
  for (const [position, run] of runs.entries()) await zip.add(runPath(position), new BlobReader(run.traces));
  return zip.close();
}

export async function readBackup(file: Blob): Promise<Backup> {
  const entries = await entriesOf(file);
  if (!entries.some((entry) => entry.filename === INDEX)) throw new InputError("This archive is no Tracegrade backup.");
  if (sumBy(entries, (entry) => entry.uncompressedSize) > LIMITS.importBytes) {
    throw new InputError(`The backup unpacks past the limit of ${byteSize(LIMITS.importBytes)} for one import.`);
  }
  const extract = (path: string, limit = Infinity) => {
    const entry = entries.find((candidate) => candidate.filename === path);
    if (!entry) throw new InputError(`The backup lacks ${path}.`);
    if (entry.uncompressedSize > limit) throw new InputError(`${path} unpacks past the limit of ${byteSize(limit)}.`);
    return entry.getData(new BlobWriter()).catch(damaged);
  };

  const value = parseJson(await (await extract(INDEX, LIMITS.documentBytes)).text());
  if (!isObject(value) || value.format !== FORMAT) throw new InputError(`${INDEX} is no Tracegrade backup.`);
  if (typeof value.version === "number" && value.version > VERSION) {
    throw new InputError("This backup is from a newer version of Tracegrade.");
  }
  const { data: index, error } = indexSchema.safeParse(value);
  if (!index) throw new InputError(`${INDEX} is damaged at ${error.issues[0]?.path.join(".")}.`);

  const suites = index.suites.map((entry) => ({
    ...entry,
    suite: readSuiteFile(entry.suite).suite,
    versions: entry.versions.map((version) => ({ ...version, suite: readSuiteFile(version.suite).suite })),
  }));
  const runs: Backup["runs"] = [];
  for (const [position, run] of index.runs.entries()) {
    runs.push({ ...run, traces: await extract(runPath(position)) });
  }
  return { suites, runs };
}
