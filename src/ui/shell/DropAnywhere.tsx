import { useEffect, useState } from "react";
import { openFiles, openText } from "../../state/import-files.ts";
import { attempt } from "../../state/notices.ts";
import { droppedFiles } from "./dropped-files.ts";

const isTyping = (target: EventTarget | null) =>
  target instanceof Element &&
  target.closest("input:not([type=file]), textarea, .monaco-editor, [role=dialog]") !== null;

function open(event: Event, data: DataTransfer | null) {
  const files = [...(data?.files ?? [])];
  const text = data?.getData("text/plain") ?? "";
  if (event.defaultPrevented) return;
  // Copied cells or text can come with a picture of themselves.
  const onlyFiles = files.length > 0 && (event.type === "drop" || !text || !files[0]?.type.startsWith("image/"));
  if (!onlyFiles && (isTyping(event.target) || !text.trim())) return;
  event.preventDefault();
  if (data && onlyFiles) attempt("Could not read what was dropped", async () => openFiles(await droppedFiles(data)));
  else void openText(text);
}

/** Takes a paste or a drop wherever it lands, unless it is text for a field. */
export function DropAnywhere() {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const controller = new AbortController();
    const options = { signal: controller.signal };
    let fromThisPage = false;
    const over = (event: DragEvent) => {
      if (fromThisPage) return;
      const hasFiles = event.dataTransfer?.types.includes("Files") ?? false;
      if (hasFiles || !isTyping(event.target)) event.preventDefault();
      setDragging(hasFiles);
    };
    const drop = (event: DragEvent) => {
      setDragging(false);
      if (!fromThisPage) open(event, event.dataTransfer);
    };
    addEventListener("paste", (event) => open(event, event.clipboardData), options);
    addEventListener("dragstart", () => (fromThisPage = true), options);
    addEventListener("dragend", () => (fromThisPage = false), options);
    addEventListener("dragover", over, options);
    addEventListener("dragleave", (event) => event.relatedTarget ?? setDragging(false), options);
    addEventListener("drop", drop, options);
    return () => controller.abort();
  }, []);
  return dragging && <div className="drop-cover">Drop traces or suites to open them</div>;
}
