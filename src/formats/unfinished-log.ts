import type { Skipped } from "./parse-record.ts";
import { isZip, readBytes } from "./text.ts";

const HEAD_BYTES = 200;
const STOPPED_EARLY = /^\s*\{\s*"version"\s*:\s*\d+\s*,\s*"status"\s*:\s*"(?:started|cancelled|error)"/;

async function isUnfinishedInspectLog(file: Blob): Promise<boolean> {
  const head = await readBytes(file, 0, HEAD_BYTES);
  if (!isZip(head)) return STOPPED_EARLY.test(new TextDecoder().decode(head));
  const { entriesOf } = await import("./archive.ts");
  return !(await entriesOf(file)).some(({ filename }) => filename === "header.json");
}

/** An Inspect run that died leaves a log that reads well, with only the samples that it had finished. */
export async function neverLogged(file: Blob): Promise<Skipped[]> {
  if (!(await isUnfinishedInspectLog(file))) return [];
  return [{ line: 1, cause: "The run did not finish, so the samples that it never logged are missing." }];
}
