import { useState, type ClipboardEvent } from "react";
import { openText } from "../../state/import-files.ts";
import { chooseFiles } from "../shell/Header.tsx";
import "./start.css";

const PLACEHOLDER = `Paste a trace here, such as

[{ "role": "user", "content": "Where is my order?" },
 { "role": "assistant", "content": "It ships today." }]`;

/** Laying out more than this in a text box would freeze the page. */
const EDITABLE_LENGTH = 200_000;
const LONGER_THAN_A_KEYSTROKE = 20;

export function PasteBox({ focused }: { focused?: boolean }) {
  const [draft, setDraft] = useState("");

  /** Text that cannot be read stays in the box, to be mended. */
  async function open(text: string) {
    const opened = await openText(text);
    setDraft(opened || text.length > EDITABLE_LENGTH ? "" : text);
  }

  function paste(event: ClipboardEvent) {
    const text = event.clipboardData.getData("text/plain");
    if (draft !== "" || !text.trim() || event.clipboardData.files.length > 0) return;
    event.preventDefault();
    void open(text);
  }

  function type(text: string) {
    setDraft(text);
    // Phone keyboards and dragged text insert a whole trace with no paste event.
    if (draft === "" && text.length > LONGER_THAN_A_KEYSTROKE) void open(text);
  }

  return (
    <div className="paste-box card">
      <textarea
        className="mono"
        aria-label="Paste a trace"
        placeholder={PLACEHOLDER}
        autoFocus={focused}
        spellCheck={false}
        value={draft}
        data-unsaved={draft.trim() !== ""}
        onPaste={paste}
        onChange={(event) => type(event.target.value)}
      />
      <div className="row wrap">
        <span className="muted small grow">
          Model APIs, tracing tools, coding agents, harnesses, spreadsheets or plain chat. Drop files or a folder
          anywhere.
        </span>
        {draft.trim() ? (
          <button className="button primary" onClick={() => void open(draft)}>
            Read this trace
          </button>
        ) : (
          <button className="button primary" onClick={chooseFiles}>
            Choose files
          </button>
        )}
      </div>
    </div>
  );
}
