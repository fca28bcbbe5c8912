import { Editor, loader } from "@monaco-editor/react";
import * as monaco from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/python/register";
import "monaco-editor/languages/definitions/typescript/register";
import { ModuleKind, ScriptTarget, typescriptDefaults } from "monaco-editor/languages/features/typescript/register";
import TypeScriptWorker from "monaco-editor/languages/features/typescript/ts.worker?worker";
import { useEffect, useState } from "react";
import { useMedia } from "../parts/use-media.ts";
import type { CodeProps } from "./CodeField.tsx";
import { editorTypes } from "./editor-types.ts";
import { pythonSuggestions } from "./python-suggestions.ts";
import { useVocabulary } from "./vocabulary.ts";

self.MonacoEnvironment = {
  getWorker: (_id, label) => (label === "typescript" ? new TypeScriptWorker() : new EditorWorker()),
};
// Without this the wrapper would fetch Monaco from a CDN.
loader.config({ monaco });

const EVERY_FILE_IS_A_MODULE = 3;
typescriptDefaults.setCompilerOptions({
  target: ScriptTarget.ESNext,
  module: ModuleKind.ESNext,
  moduleDetection: EVERY_FILE_IS_A_MODULE,
  lib: ["lib.esnext.d.ts"],
  allowNonTsExtensions: true,
  strict: true,
  // Plain JavaScript is welcome.
  noImplicitAny: false,
});

/** Monaco would otherwise start them along with the first editor. */
export const startServices = () => monaco.editor.createModel("").dispose();

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  ariaLabel: "Code",
  fontSize: 12,
  tabSize: 2,
  wordWrap: "on",
  wrappingIndent: "indent",
  lineNumbersMinChars: 2,
  lineDecorationsWidth: 6,
  folding: false,
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  scrollBeyondLastLine: false,
  scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 8 },
  overviewRulerLanes: 0,
  fixedOverflowWidgets: true,
  quickSuggestions: { other: true, strings: true },
  padding: { top: 6 },
  tabFocusMode: true,
};

const PYTHON_OPTIONS = { ...OPTIONS, tabSize: 4 };

export function CodeEditor({ grader, ...rest }: CodeProps & { errorLine?: number }) {
  const { tools } = useVocabulary();
  const { language, source } = grader;
  useEffect(() => {
    const provider = offerInPython([...tools.keys()]);
    return () => provider.dispose();
  }, [tools]);
  return (
    <SourceEditor {...rest} key={language} language={language} source={source} types={editorTypes([...tools.keys()])} />
  );
}

const offerInPython = (tools: string[]) =>
  monaco.languages.registerCompletionItemProvider("python", {
    triggerCharacters: [".", '"'],
    provideCompletionItems(model, position) {
      const { lineNumber } = position;
      const { startColumn, endColumn } = model.getWordUntilPosition(position);
      const range = new monaco.Range(lineNumber, startColumn, lineNumber, endColumn);
      const before = model.getLineContent(lineNumber).slice(0, startColumn - 1);
      const kind = monaco.languages.CompletionItemKind.Field;
      const found = pythonSuggestions(before, model.getValue(), tools);
      return { suggestions: found.map((entry) => ({ ...entry, insertText: entry.label, kind, range })) };
    },
  });

/** Tab passes through the editor until the user works in it, and again after Esc, so that it is never a trap. */
function letTabOut(editor: monaco.editor.IStandaloneCodeEditor) {
  const tabLeaves = (tabFocusMode: boolean) => editor.updateOptions({ tabFocusMode });
  editor.onKeyDown(({ browserEvent: { key } }) => key !== "Tab" && key !== "Shift" && tabLeaves(key === "Escape"));
  editor.onMouseDown(() => tabLeaves(false));
  editor.onDidBlurEditorText(() => tabLeaves(true));
}

export interface SourceProps {
  /** Read once: the editor keeps its own text from then on. */
  source: string;
  language?: "typescript" | "python";
  /** Declarations of the globals that the code may use. */
  types: string;
  onChange: (source: string) => void;
  errorLine?: number;
}

export function SourceEditor({ source, language = "typescript", types, onChange, errorLine }: SourceProps) {
  const dark = useMedia("(prefers-color-scheme: dark)");
  const [editor, setEditor] = useState<monaco.editor.IStandaloneCodeEditor>();

  useEffect(() => typescriptDefaults.setExtraLibs([{ content: types, filePath: "tracegrade.d.ts" }]), [types]);

  useEffect(() => {
    if (!errorLine) return undefined;
    const range = new monaco.Range(errorLine, 1, errorLine, 1);
    const marks = editor?.createDecorationsCollection([
      { range, options: { isWholeLine: true, className: "threw-here" } },
    ]);
    return () => marks?.clear();
  }, [editor, errorLine]);

  return (
    <Editor
      language={language}
      theme={dark ? "vs-dark" : "light"}
      defaultValue={source}
      options={language === "python" ? PYTHON_OPTIONS : OPTIONS}
      loading={null}
      onMount={(mounted) => (letTabOut(mounted), setEditor(mounted))}
      onChange={(text) => onChange(text ?? "")}
    />
  );
}
