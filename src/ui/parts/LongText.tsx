import { useState } from "react";
import { count } from "../../model/words.ts";

const MORE = 50_000;

interface Props {
  text: string;
  first?: number;
  className?: string;
  /** A roomier form of the text, for once the user has asked for more. */
  layOut?: (text: string) => string;
}

/** Shows the start of a text, and more on request: laying out megabytes at once would freeze the page. */
export function LongText({ text: given, first = 600, className, layOut }: Props) {
  const [shown, setShown] = useState(first);
  const text = shown > first && layOut ? layOut(given) : given;
  const left = text.length > shown * 1.2 ? text.length - shown : 0;
  const pieces = [];
  for (let at = 0; at < text.length - left; at += MORE) {
    pieces.push(<pre key={at}>{text.slice(at, Math.min(at + MORE, text.length - left))}</pre>);
  }
  return (
    // A code block scrolls, so the keyboard must be able to stop on it.
    <div className={className} tabIndex={className?.includes("code-block") ? 0 : undefined}>
      {pieces}
      {left > 0 && (
        <button className="link small" onClick={() => setShown(shown + MORE)}>
          Show more ({count(left)} characters left)
        </button>
      )}
    </div>
  );
}
