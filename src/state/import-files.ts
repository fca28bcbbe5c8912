// The one way in for files, drops and pastes. What each file is gets detected, never asked.
import { lessonOf } from "../model/lesson-id.ts";
import { InputError, LIMITS } from "../model/limits.ts";
import type { Mapping } from "../model/mapping.ts";
import { sumBy } from "../model/sum.ts";
import { byteSize, messageOf, plural, unusedName } from "../model/words.ts";
import { editSuite } from "./edits.ts";
import { showReport } from "./import-foreign.ts";
import { keepMapping, readMappedFiles, type MappedRead } from "./import-mapped.ts";
import { addWaiting, beginProgress, type Progress } from "./import-progress.ts";
import { sortFiles } from "./import-sort.ts";
import { adoptSuite, startNewSuite } from "./import-suite.ts";
import { importTraces, sourceOf, type TraceFile } from "./import-traces.ts";
import { dismissAbout, notify } from "./notices.ts";
import { siftTexts } from "./results.ts";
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

const namesOf = (files: File[]) =>
  files.length > NAMES_LISTED ? plural(files.length, "file") : files.map(({ name }) => name).join(", ");

let queue: Promise<unknown> = Promise.resolve();
/** Shared, so that Cancel also stops the imports that wait. */
let canceller = new AbortController();

/** Resolves to whether anything was opened. Imports run one after another. */
export function openFiles(files: File[], options: Options = {}): Promise<boolean> {
  dismissAbout("import");
  if (canceller.signal.aborted) canceller = new AbortController();
  const [earlier, controller] = [queue, canceller];
  const opened = whileSaving(async () => {
    addWaiting(files.length);
    await earlier;
    addWaiting(-files.length);
    const total = sumBy(files, (file) => file.size);
    const progress = beginProgress(total, controller);
    try {
      progress.signal.throwIfAborted();
      if (total > LIMITS.importBytes) throw new InputError(`One import may be up to ${byteSize(LIMITS.importBytes)}.`);
      return await importFiles(files, options, progress);
    } catch (cause) {
      if (progress.signal.aborted)
        notify({ about: "import", tone: "news", text: `Cancelled. No traces of ${namesOf(files)} were kept.` });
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
  const traces =
    fresh.length > 0 ? await importTraces(fresh, progress, addToOpenSuite(fresh, options, suites.length > 0)) : 0;
  if (options.chosen && traces > 0) await keepMapping(options.chosen, options.corrected);
  mapped.announce();
  if (traces > 0) siftTexts();
  return traces + suites.length + backups.length + supplied > 0;
}

/**
 * The files that the suite has already. The user is told, and may add them again. Among new files, a few that look
 * like some of a run's are taken for namesakes, as leaving them out would tilt the new run's figures.
 */
function thoseOpen(files: File[]): Set<File> {
  const given = new Set(files.map(sourceOf));
  const runs = workspace().runs.map(({ row }) => row.sources);
  const known = new Set(runs.flat());
  const open = [...given].every((source) => known.has(source))
    ? known
    : new Set(runs.filter((sources) => sources.every((source) => given.has(source))).flat());
  const again = files.filter((file) => open.has(sourceOf(file)));
  if (again.length > 0) {
    const text = `This suite already has the traces of ${namesOf(again)}.`;
    notify({
      about: "import",
      tone: "news",
      text,
      action: { label: "Add again", run: () => openFiles(again, { evenIfOpen: true }) },
    });
  }
  return new Set(again);
}

function addToOpenSuite(files: TraceFile[], { pasted, corrected }: Options, withSuite: boolean) {
  const { id, runs, phase, suite } = workspace();
  const name =
    (!pasted && files.length <= 2 && files.map(({ file }) => file.name.replace(/\.[^.]+$/, "")).join(" and ")) ||
    UNTITLED;
  const added: string[] = [];
  const move = async () => (await import("./move-runs.ts")).moveToNewSuite(id, added, name);
  const mayBeUnmeant = phase === "open" && !pasted && !corrected && !withSuite;
  const shown = pasted ? currentView().runs?.split(",") : runs.length > 0 ? [] : undefined;
  const began = withSuite ? "grade" : screenNow();
  let first: string | undefined;
  return {
    suiteId: id,
    takenNames: runs.filter(({ row }) => !corrected?.runIds.includes(row.id)).map(({ row }) => row.name),
    joined: mayBeUnmeant ? { suite: suite.name, move: { label: "Move to a new suite", run: move } } : undefined,
    beforeTrace() {
      const now = workspace();
      if (now.id === id && now.phase === "blank") editSuite({ ...now.suite, name }, { note: "Created" });
    },
    onRun(runId: string) {
      added.push(runId);
      if (workspace().id !== id) return;
      shown?.push(runId);
      first ??= pasted ? `${runId}-0.0` : undefined;
      const hasMovedOn = phase === "open" && ![began, "grade"].includes(screenNow());
      if (hasMovedOn || screenNow() === "compare") return;
      navigate(gradeHref(id, { runs: shown?.join(","), trace: first }), { replace: true });
    },
  };
}
