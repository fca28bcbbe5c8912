import { Tabs } from "radix-ui";
import type { Block } from "../../lessons/lesson.ts";
import { VerdictIcon } from "../parts/VerdictIcon.tsx";
import { Prose } from "./Prose.tsx";

export type BlockOf<Type extends Block["type"]> = Extract<Block, { type: Type }>;

interface PredictionProps {
  block: BlockOf<"prediction">;
  fill: (text: string) => string;
  chosen: number | undefined;
  onChoose: (option: number) => void;
}

export function Prediction({ block, fill, chosen, onChoose }: PredictionProps) {
  const answered = chosen !== undefined;
  return (
    <div className="card padded lesson-card stack" role="group" aria-label="Prediction">
      <h3>Predict</h3>
      <Prose text={fill(block.question)} />
      <div className="stack tight">
        {block.options.map((option, at) => (
          <button
            key={option}
            className="button wraps"
            aria-pressed={at === chosen}
            aria-disabled={answered}
            onClick={() => !answered && onChoose(at)}
          >
            <span className="grow">{fill(option)}</span>
            {answered && (at === block.answer || at === chosen) && (
              <VerdictIcon status={at === block.answer ? "pass" : "fail"} />
            )}
          </button>
        ))}
      </div>
      <div aria-live="polite">
        {answered && (
          <Prose text={`**${chosen === block.answer ? "Right." : "Not quite."}** ${fill(block.explanation)}`} />
        )}
      </div>
    </div>
  );
}

const LANGUAGES = [
  ["typescript", "TypeScript"],
  ["python", "Python"],
] as const;

export const Code = ({ block }: { block: BlockOf<"code"> }) => (
  <Tabs.Root className="stack tight" defaultValue="typescript">
    <Tabs.List className="tabs" aria-label="Language">
      {LANGUAGES.map(([language, label]) => (
        <Tabs.Trigger key={language} value={language}>
          {label}
        </Tabs.Trigger>
      ))}
    </Tabs.List>
    {LANGUAGES.map(([language]) => (
      <Tabs.Content key={language} value={language} asChild>
        <pre className="code-block" tabIndex={0}>
          {block[language].trim()}
        </pre>
      </Tabs.Content>
    ))}
  </Tabs.Root>
);
