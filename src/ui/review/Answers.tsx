import { useRef, useState, type KeyboardEvent } from "react";
import { fold } from "../../graders/match/text.ts";
import { DEFER, FAIL, PASS } from "../../model/label.ts";
import { answer } from "../../state/queue.ts";
import { useKeys } from "../keys/use-keys.ts";

const DIGITS = 9;

interface Props {
  categories?: string[];
  /** The agent's answer, which may be one of the categories. */
  given: string;
  value?: string;
}

export function Answers({ categories, given, value }: Props) {
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState(0);
  const field = useRef<HTMLInputElement>(null);
  const choices = categories ?? [PASS, FAIL];
  const agents = categories?.find((code) => fold(code) === fold(given));
  useKeys({
    ...Object.fromEntries(choices.slice(0, DIGITS).map((code, at) => [at + 1, () => answer(code)])),
    d: () => answer(DEFER),
    a: agents === undefined ? undefined : () => answer(agents),
    c: () => field.current?.focus(),
  });

  const wanted = fold(search);
  const found = choices
    .filter((code) => fold(code).includes(wanted))
    .sort((a, b) => Number(fold(b) === wanted) - Number(fold(a) === wanted));
  function onKeyDown(event: KeyboardEvent) {
    const code = found[chosen];
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter" && wanted && code !== undefined) answer(code);
    else if (event.key === "Escape") field.current?.blur();
    else if (event.key === "ArrowDown") setChosen(Math.min(chosen + 1, found.length - 1));
    else if (event.key === "ArrowUp") setChosen(Math.max(chosen - 1, 0));
    else return;
    event.preventDefault();
  }
  const button = (code: string, key: string | false, text = code) => (
    <button
      key={code}
      className="button wraps"
      aria-pressed={code === value}
      data-next={wanted !== "" && code === found[chosen]}
      onClick={() => answer(code)}
    >
      {text} {key && <kbd aria-hidden>{key}</kbd>} {code === agents && <kbd aria-hidden>A</kbd>}
    </button>
  );
  const digitOf = (code: string) => choices.indexOf(code) < DIGITS && String(choices.indexOf(code) + 1);
  return (
    <>
      {categories && (
        <input
          ref={field}
          className="input"
          aria-label="Find a category"
          placeholder="Find a category (C)"
          value={search}
          onChange={(event) => (setSearch(event.target.value), setChosen(0))}
          onKeyDown={onKeyDown}
        />
      )}
      <div className="row wrap answers" role="group" aria-label="Your answer">
        {categories
          ? found.map((code) => button(code, digitOf(code)))
          : [button(PASS, "1", "Pass"), button(FAIL, "2", "Fail")]}
        {button(DEFER, "D", "Defer")}
      </div>
    </>
  );
}
