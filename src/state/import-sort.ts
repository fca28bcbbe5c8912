// Tells what each opened file is: a suite, traces, a table, a backup, or a file that a suite names.
import { isForeignSuite } from "../formats/foreign/detect.ts";
import type { ImportedSuite } from "../formats/suite-import.ts";
import { sumBy } from "../model/sum.ts";
import { messageOf, plural } from "../model/words.ts";
import { withReader } from "../sandbox/readers.ts";
import { readForeign, supplyWanted, type ForeignImport } from "./import-foreign.ts";
import type { MappedFile } from "./import-mapped.ts";
import type { Progress } from "./import-progress.ts";
import type { TraceFile } from "./import-traces.ts";
import { notify } from "./notices.ts";

export async function sortFiles(given: File[], progress: Progress) {
  const { files, ignored } = await withReader((reader) => reader.unpack(given));
  progress.setTotal(sumBy(files, (file) => file.size));
  const listed = (broken: boolean) =>
    ignored.filter((one) => !!one.broken === broken).map(({ name, cause }) => `${name}: ${cause}`);
  const passedOver = listed(false);
  if (passedOver.length > 0) {
    const text = `Passed over ${plural(passedOver.length, "file")}:`;
    notify({ about: "import", tone: files.length > 0 ? "news" : "problem", text, details: passedOver });
  }
  const suites: { file: File; imported: ImportedSuite; report?: ForeignImport }[] = [];
  const traceFiles: TraceFile[] = [];
  const backups: File[] = [];
  const mappedFiles: MappedFile[] = [];
  const refusals = listed(true);
  const foreign = await Promise.all(files.map(isForeignSuite));
  const configs = files.filter((_file, position) => foreign[position]);
  const supplied = configs.length > 0 ? [] : await supplyWanted(files);
  // The files that a suite names are part of it, and hold no traces.
  const taken = new Set([...configs, ...supplied]);
  for (const file of configs) {
    try {
      const report = await readForeign(file, files);
      suites.push({ file, imported: { suite: report.suite, runs: [] }, report });
      for (const used of report.files.values()) taken.add(used);
    } catch (cause) {
      refusals.push(`${file.name}: ${messageOf(cause)}`);
    }
  }
  const rest = files.filter((file) => !taken.has(file));
  const read = async (file: File) => {
    const plan = await withReader(async (reader) => reader.planOrRead(file, files.length === 1));
    if (plan.kind === "ready") return () => traceFiles.push({ file, parts: [], ready: plan.ready });
    if (plan.kind === "zip") return () => backups.push(file);
    if (plan.kind === "traces") return () => traceFiles.push({ file, parts: plan.parts });
    if (plan.kind !== "suite") return () => mappedFiles.push({ file, kind: plan.kind });
    const imported = await withReader((reader) => reader.importSuite(file));
    return () => suites.push({ file, imported });
  };
  const refuse = (file: File) => (cause: unknown) => () => refusals.push(`${file.name}: ${messageOf(cause)}`);
  // Files are read at the same time, and filed in the order given.
  for (const putAway of await Promise.all(rest.map((file) => read(file).catch(refuse(file))))) putAway();
  if (refusals.length > 0)
    notify({ about: "import", tone: "problem", text: "Could not be opened:", details: refusals });
  return { suites, traceFiles, mappedFiles, backups, supplied: supplied.length };
}
