import { memo, useEffect, useState } from "react";
import type { Step, ToolCall } from "../../model/trace.ts";
import { useImporting } from "../../state/import-progress.ts";
import { LongText } from "../parts/LongText.tsx";
import { onDemand } from "../parts/on-demand.tsx";
import { Fold } from "./Fold.tsx";

type Spoken = Exclude<Step, ToolCall>;

/** Past this, parsing Markdown could hold up the page. */
const MARKDOWN_LENGTH = 8000;
const EMBEDDED_IMAGE = /^data:image\/(?:png|jpe?g|gif|webp|avif);base64,/i;
const ROLES = { system: "System prompt", user: "User", assistant: "Agent" };

const PlainText = ({ text }: { text: string }) => (
  <LongText className="prose plain" text={text} first={MARKDOWN_LENGTH} />
);
const Markdown = onDemand(async () => (await import("./Markdown.tsx")).Markdown, PlainText);

/** Leaves time for an import's last verdicts and for storing it. */
const AFTER_IMPORT_MS = 400;

/** Markdown is slow to load and parse, so a text that appears during an import stays plain until that is over. */
function useMayFormat(): boolean {
  const reading = useImporting(({ current }) => current !== undefined);
  const [mayFormat, setMayFormat] = useState(!reading);
  useEffect(() => {
    if (reading || mayFormat) return undefined;
    const timer = setTimeout(() => setMayFormat(true), AFTER_IMPORT_MS);
    return () => clearTimeout(timer);
  }, [reading, mayFormat]);
  return mayFormat;
}

export const speakerOf = (step: Spoken) =>
  step.kind === "message"
    ? step.role === "user" && step.depth
      ? "Brief"
      : ROLES[step.role]
    : step.kind === "raw"
      ? step.label
      : "Reasoning";

export const TextStep = memo(({ step, isAnswer }: { step: Spoken; isAnswer: boolean }) => {
  const mayFormat = useMayFormat();
  if (step.kind === "raw" && EMBEDDED_IMAGE.test(step.text))
    return <img className="embedded-image" src={step.text} alt="Embedded in the trace" />;
  const Text = mayFormat && step.text.length <= MARKDOWN_LENGTH ? Markdown : PlainText;
  if (step.kind !== "message" || step.role === "system") {
    return (
      <Fold label={speakerOf(step)} preview={step.text}>
        {step.kind === "raw" ? <LongText text={step.text} /> : <Text text={step.text} />}
      </Fold>
    );
  }
  return (
    <div className="message" data-role={step.role}>
      <div className="speaker row">
        {speakerOf(step)} {isAnswer && <span className="tag">final answer</span>}
      </div>
      <Text text={step.text} />
    </div>
  );
});
