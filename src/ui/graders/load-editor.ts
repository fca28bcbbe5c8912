import { sleep } from "../../model/sleep.ts";

/** In order, each with what it imports. Together they would hold the page for a fifth of a second. */
const STAGES = [
  () => import("monaco-editor/features/longLinesHelper/register"),
  () => import("monaco-editor/features/codeEditor/register"),
  () => import("monaco-editor/editor"),
  () => import("monaco-editor/features/suggest/register"),
  () => import("monaco-editor/features/inlineCompletions/register"),
  () => import("monaco-editor/features/register.all"),
];

/** Loads Monaco a piece at a time, so that the page answers in between. */
export async function loadEditor() {
  for (const stage of STAGES) await stage().then(() => sleep());
  const editor = await import("./CodeEditor.tsx");
  await sleep();
  editor.startServices();
  await sleep();
  return editor;
}
