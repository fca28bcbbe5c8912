import { ChevronLeft, ChevronRight, Keyboard, Undo2 } from "lucide-react";
import { useLayoutEffect, useMemo } from "react";
import { DEFER, isAnswer, NOTE_ONLY, type Draw } from "../../model/label.ts";
import { count, plural } from "../../model/words.ts";
import { useLabels } from "../../state/labels.ts";
import { moveTo, moveToDeferred, openQueue, ownLabels, undo, useQueue } from "../../state/queue.ts";
import { useResults } from "../../state/results.ts";
import { setView } from "../../state/route.ts";
import { listShortcuts } from "../keys/overlay.ts";
import { IconButton } from "../parts/IconButton.tsx";
import { Item } from "./Item.tsx";
import { useKeys } from "../keys/use-keys.ts";
import { Revealed } from "./Revealed.tsx";

const step = (by: number) => () => moveTo(useQueue.getState().position + by);

export function Reader({ draw }: { draw: Draw }) {
  const summaries = useResults(({ table }) => table.summaries);
  const hidden = useResults(({ table }) => table.hidden);
  useLayoutEffect(() => openQueue(draw.id, useResults.getState().table), [draw.id, summaries, hidden]);
  const { items, position, ready, history, draw: open } = useQueue();
  const { labels, rater } = useLabels();
  const own = useMemo(() => ownLabels(labels, draw.question, rater), [labels, draw.question, rater]);
  useKeys({ arrowleft: step(-1), arrowright: step(1), u: undo, l: moveToDeferred });
  if (open?.id !== draw.id) return null;

  const item = items[position];
  const focus = item && ready.get(item.trace);
  const answered = items.filter(({ trace }) => isAnswer(own.get(trace))).length;
  const waiting = items.filter(({ trace }) => own.get(trace)?.value === DEFER).length;
  const noted = items.filter(({ trace }) => own.get(trace)?.noteOnly).length;
  const deferred = waiting - noted;
  const absent = draw.items.length - items.length;
  const last = items.find(({ trace }) => trace === history.at(-1)?.place.trace);
  const lastLabel = last && last !== item ? own.get(last.trace) : undefined;
  const previous = last && isAnswer(lastLabel) && <Revealed title="The last one" row={last.row} label={lastLabel} />;
  return (
    <section className="reader" aria-label="Queue">
      <div className="pane-bar row wrap reader-bar">
        <button className="link" onClick={() => setView({ draw: undefined })}>
          Queues
        </button>
        <strong className="clip">{draw.name}</strong>
        <span className="muted grow" aria-live="polite">
          {item && `Trace ${count(position + 1)} of ${count(items.length)} · `}
          {count(answered)} answered
          {deferred > 0 && ` · ${count(deferred)} deferred`}
          {noted > 0 && ` · ${count(noted)} ${NOTE_ONLY}`}
          {absent > 0 && ` · ${count(absent)} held out or not in view`}
        </span>
        <IconButton icon={ChevronLeft} label="Previous trace" onClick={step(-1)} />
        <IconButton icon={ChevronRight} label="Next trace" onClick={step(1)} />
        <IconButton icon={Undo2} label="Undo" onClick={undo} />
        <IconButton icon={Keyboard} label="List the keys" onClick={listShortcuts} />
      </div>
      {item && focus && (
        <Item key={item.trace} draw={draw} focus={focus} row={item.row} label={own.get(item.trace)}>
          {previous}
        </Item>
      )}
      {!item && (
        <div className="screen">
          <div className="screen-body narrow">
            <div className="screen-section">
              <h2>{answered === draw.items.length ? "The queue is finished" : "The end of the queue"}</h2>
              <p>
                You have answered {count(answered)} of {plural(draw.items.length, "trace")}.
              </p>
              <div className="row wrap">
                {waiting > 0 && (
                  <button className="button primary" onClick={moveToDeferred}>
                    Read the {count(waiting)} {noted > 0 ? "without an answer" : "deferred"} <kbd aria-hidden>L</kbd>
                  </button>
                )}
                <button
                  className={waiting > 0 ? "button" : "button primary"}
                  onClick={() => setView({ tab: draw.kind === "panel" ? "panel" : "labels", draw: undefined })}
                >
                  {draw.kind === "panel" ? "See the findings and export" : "See the labels and export"}
                </button>
              </div>
            </div>
            {previous}
          </div>
        </div>
      )}
    </section>
  );
}
