// The one way in for files, drops and pastes. What each file is gets detected, never asked.
import { lessonOf } from "../model/lesson-id.ts";
import { isForeignSuite } from "../formats/foreign/detect.ts";
import type { ImportedSuite } from "../formats/suite-import.ts";
import { InputError, LIMITS } from "../model/limits.ts";
import type { Mapping } from "../model/mapping.ts";
import { sumBy } from "../model/sum.ts";
import { byteSize, messageOf, plural } from "../model/words.ts";
import { withReader } from "../sandbox/readers.ts";
import { editSuite, unusedName } from "./edits.ts";
import { readForeign, showReport, supplyWanted, type ForeignImport } from "./import-foreign.ts";
import { keepMapping, readMappedFiles, type MappedFile, type MappedRead } from "./import-mapped.ts";
import { beginProgress, type Progress } from "./import-progress.ts";
import { adoptSuite, startNewSuite } from "./import-suite.ts";
import { importTraces, sourceOf, type TraceFile } from "./import-traces.ts";
import { dismissAbout, notify } from "./notices.ts";
import { currentView, gradeHref, navigate, screenNow, useRoute } from "./route.ts";
import { whileSaving } from "./saving.ts";
import { runsInView, UNTITLED, workspace } from "./workspace.ts";

interface Options {
  /** Pasted traces join those in view; a file's are shown by themselves. */
  pasted?: boolean;
  evenIfOpen?: boolean;
  /** The trace was made from one in the open suite, so it stays there even in a lesson. */
  derived?: boolean;
  /** The user's mapping for the first file, and the earlier reading that it corrects. */
  chosen?: Mapping;
  corrected?: MappedRead;
}

const NAMES_LISTED = 3;

let queue: Promise<unknown> = Promise.resolve();

/** Resolves to whether anything was opened. Imports run one after another. */
export function openFiles(files: File[], options: Options = {}): Promise<boolean> {
  dismissAbout("import");
  const earlier = queue;
  const opened = whileSaving(async () => {
    await earlier;
    const total = sumBy(files, (file) => file.size);
    const progress = beginProgress(total);
    try {
      if (total > LIMITS.importBytes) throw new InputError(`One import may be up to ${byteSize(LIMITS.importBytes)}.`);
      return await importFiles(files, options, progress);
    } catch (cause) {
      if (progress.signal.aborted)
        notify({ about: "import", tone: "news", text: "Cancelled. None of those traces were kept." });
      else notify({ about: "import", tone: "problem", text: messageOf(cause) });
      return false;
    } finally {
      progress.done();
    }
  });
  queue = opened;
  return opened;
}

export function openText(text: string, name = "Pasted text", { derived = false } = {}): Promise<boolean> {
  const taken = workspace().runs.map(({ row }) => row.name);
  return openFiles([new File([text], unusedName(name, taken))], { pasted: true, derived });
}

async function importFiles(given: File[], options: Options, progress: Progress): Promise<boolean> {
  const { suites, traceFiles, mappedFiles, backups, supplied } = await sortFiles(given, progress);
  const hasTraces = traceFiles.length + mappedFiles.length > 0;
  progress.signal.throwIfAborted();
  if (backups.length > 0) {
    const { restoreBackup } = await import("./backup.ts");
    for (const file of backups) await restoreBackup(file, progress);
  }

  const inLesson = lessonOf(workspace().id) !== undefined && !options.derived;
  const onWorkbench = "view" in useRoute.getState().route && workspace().phase === "open" && !inLesson;
  const inView = onWorkbench ? runsInView(workspace().runs, currentView().runs) : [];
  if (!onWorkbench && hasTraces && suites.length === 0) startNewSuite();
  for (const { file, imported, report } of suites) {
    const bringsTraces = imported.runs.length > 0 || hasTraces;
    await adoptSuite(imported, file.name, bringsTraces ? [] : inView);
    if (report) showReport(report);
  }

  const again = options.evenIfOpen ? undefined : thoseOpen([...traceFiles, ...mappedFiles].map(({ file }) => file));
  const isNew = ({ file }: { file: File }) => !again?.has(file);
  const mapped = await readMappedFiles(mappedFiles.filter(isNew), progress, options);
  const fresh = [...traceFiles.filter(isNew), ...mapped.traceFiles];
  const traces = fresh.length > 0 ? await importTraces(fresh, progress, addToOpenSuite(fresh, options)) : 0;
  if (options.chosen && traces > 0) await keepMapping(options.chosen, options.corrected);
  mapped.announce();
  return traces + suites.length + backups.length + supplied > 0;
}

async function sortFiles(given: File[], progress: Progress) {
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
    const plan = await withReader(async (reader) => reader.planOrRead(file));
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

/** The files that the suite has already. The user is told, and may add them again. */
function thoseOpen(files: File[]): Set<File> {
  const open = new Set(workspace().runs.flatMap(({ row }) => row.sources));
  const again = files.filter((file) => open.has(sourceOf(file)));
  if (again.length > 0) {
    const names = again.length > NAMES_LISTED ? plural(again.length, "file") : again.map(({ name }) => name).join(", ");
    const text = `This suite already has the traces of ${names}.`;
    notify({
      about: "import",
      tone: "news",
      text,
      action: { label: "Add again", run: () => openFiles(again, { evenIfOpen: true }) },
    });
  }
  return new Set(again);
}

function addToOpenSuite(files: TraceFile[], { pasted }: Options) {
  const { id, runs } = workspace();
  const shown = pasted ? currentView().runs?.split(",") : runs.length > 0 ? [] : undefined;
  let first: string | undefined;
  return {
    suiteId: id,
    beforeTrace() {
      const { id: open, phase, suite } = workspace();
      if (open !== id || phase !== "blank") return;
      const name = !pasted && files.length === 1 ? files[0]?.file.name.replace(/\.[^.]+$/, "") : undefined;
      editSuite({ ...suite, name: name || UNTITLED }, { note: "Created" });
    },
    onRun(runId: string) {
      if (workspace().id !== id) return;
      shown?.push(runId);
      first ??= pasted ? `${runId}-0.0` : undefined;
      if (screenNow() === "compare") return;
      navigate(gradeHref(id, { runs: shown?.join(","), trace: first }), { replace: true });
    },
  };
}
