// The trace in the transcript: the selected one, or a scratch copy of it. The page holds no other.
import { create } from "zustand";
import { countTurns, deriveFromSteps } from "../model/assemble.ts";
import type { Step, Trace } from "../model/trace.ts";
import { withReader } from "../sandbox/readers.ts";
import { unsaved } from "./at-stake.ts";
import { packLoose } from "./grade-aside.ts";
import type { Span } from "./table.ts";
import type { LoadedChunk } from "./workspace.ts";

export interface Focus {
  /** The selected trace's key in the address. A scratch copy keeps its original's. */
  id: string;
  trace: Trace;
  runId: string;
  loaded: LoadedChunk;
  offset: number;
  /** Set on a scratch copy. */
  original?: Focus;
}

interface FocusState {
  focus?: Focus;
  /** Steps to highlight, and which verdict they are evidence for. A new object scrolls to them again. */
  evidence?: { of: string; slot: number; position: number };
}

export const useFocus = create<FocusState>(() => ({}));

let latest = 0;

/** Scratch copies that the user has left, by their originals' ids, so that a stray click loses nothing. */
const drafts = new Map<string, Focus>();

unsaved.add(
  () => (drafts.size > 0 || !!useFocus.getState().focus?.original) && "a scratch copy of a trace is not saved",
);

export async function focusOn(target: { id: string; span: Span; offset: number } | undefined) {
  const left = useFocus.getState().focus;
  if (left?.original) drafts.set(left.id, left);
  const request = ++latest;
  if (!target) return useFocus.setState({ focus: undefined });
  const { id, span, offset } = target;
  const draft = drafts.get(id);
  if (draft) {
    useFocus.setState({ focus: draft });
    return editScratch();
  }
  const trace = await withReader((reader) => reader.traceAt(span.loaded.chunk, offset));
  if (request !== latest || !trace) return;
  useFocus.setState({ focus: { id, trace, runId: span.run.row.id, loaded: span.loaded, offset } });
}

export const showEvidence = (of: string, slot: number, position = 0) =>
  useFocus.setState({ evidence: { of, slot, position } });

/** Edits the scratch copy, making one first if need be. It is graded like any trace, but never stored. */
export async function editScratch(changes: Partial<Pick<Trace, "steps" | "outcome">> = {}) {
  const { focus } = useFocus.getState();
  if (!focus) return;
  const steps: Step[] = (changes.steps ?? focus.trace.steps).map((step) => ({ ...step }));
  const turns = focus.trace.turns + countTurns(steps) - countTurns(focus.trace.steps);
  // The source scored the original, so an edited copy has not earned those scores.
  const scores = Object.keys(changes).length > 0 ? {} : focus.trace.scores;
  const trace = { ...focus.trace, ...changes, ...deriveFromSteps(steps), turns, scores };
  const request = ++latest;
  useFocus.setState({ focus: { ...focus, trace, original: focus.original ?? focus } });

  const loaded = await packLoose([trace]);
  const current = useFocus.getState().focus;
  if (request !== latest || !current) return;
  useFocus.setState({ focus: { ...current, loaded, offset: 0 } });
}

export function discardScratch() {
  latest++;
  drafts.delete(useFocus.getState().focus?.id ?? "");
  useFocus.setState(({ focus }) => ({ focus: focus?.original ?? focus }));
}
