import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useMemo, useRef, useState, type CSSProperties, type KeyboardEvent } from "react";
import { useFiltered } from "../../state/filter.ts";
import { useResults } from "../../state/results.ts";
import { setView } from "../../state/route.ts";
import { keyOfRow } from "../../state/table.ts";
import { recordedScores } from "../../stats/recorded-scores.ts";
import { bringToFront } from "../grade/panes.ts";
import { narrowestColumn, useColumnsInSight } from "./columns-in-sight.ts";
import { GridHeader } from "./GridHeader.tsx";
import { cellId, GridRow } from "./GridRow.tsx";
import { showEvidence } from "../../state/focus.ts";
import { moveFocus } from "../keys/focus.ts";

const ROW_HEIGHT = 42;
const HEADER_HEIGHT = 82;
const MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

const SIDEWAYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

const rowHeight = () => ROW_HEIGHT;

export function Grid() {
  const table = useResults((state) => state.table);
  const { visible, selected, searching } = useFiltered();
  const scores = useMemo(() => recordedScores(table.summaries, table.hidden), [table.summaries, table.hidden]);
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: visible.length,
    getScrollElement: () => scroller.current,
    estimateSize: rowHeight,
    overscan: 3,
    paddingStart: HEADER_HEIGHT,
    scrollPaddingStart: HEADER_HEIGHT,
    initialRect: { width: 0, height: innerHeight },
  });
  const inSight = useColumnsInSight(scroller, table.columns.length);
  const position = selected === undefined ? -1 : visible.indexOf(selected);
  useEffect(() => {
    if (position >= 0) virtualizer.scrollToIndex(position);
  }, [position, virtualizer]);

  // The keyboard's column: a grader's, then a recorded score's. At -1 it is on the trace itself.
  const [wanted, setWanted] = useState(-1);
  const lastColumn = table.columns.length + scores.length - 1;
  const column = Math.min(wanted, lastColumn);
  useEffect(() => {
    const heading = scroller.current?.querySelectorAll("[role=columnheader]")[column + 1];
    if (column >= 0) heading?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [column]);

  function move(event: KeyboardEvent) {
    if (event.target !== event.currentTarget || event.altKey || event.metaKey) return;
    if (event.key === "Enter") {
      bringToFront("transcript");
      moveFocus(".steps");
    }
    const [down = 0, across = 0] = [MOVES[event.key], SIDEWAYS[event.key]];
    const row = down ? visible[Math.max(0, Math.min(visible.length - 1, position + down))] : selected;
    const trace = row !== undefined && keyOfRow(table, row);
    if (!trace || (!down && !across)) return;
    event.preventDefault();
    const slot = Math.max(-1, Math.min(lastColumn, column + across));
    setWanted(slot);
    if (across && slot < 0) event.currentTarget.scrollLeft = 0;
    setView({ trace });
    if (table.columns[slot]) showEvidence(trace, slot);
  }

  const items = virtualizer.getVirtualItems();
  const sizes = {
    "--columns": table.columns.length + scores.length,
    "--narrowest": `${narrowestColumn(table.columns.length)}px`,
    "--row-height": `${ROW_HEIGHT}px`,
    "--header-height": `${HEADER_HEIGHT}px`,
    height: virtualizer.getTotalSize(),
  } as CSSProperties;
  return (
    <>
      <div
        ref={scroller}
        className="grid pane-body"
        role="grid"
        aria-label="Traces"
        aria-rowcount={visible.length + 1}
        aria-colcount={lastColumn + 2}
        aria-activedescendant={items.some(({ index }) => index === position) ? cellId(selected, column) : undefined}
        tabIndex={0}
        onKeyDown={move}
        onPointerDown={() => setWanted(-1)}
      >
        <div className="grid-sheet" role="rowgroup" data-many-columns={table.columns.length > 5} style={sizes}>
          <GridHeader table={table} scores={scores} />
          {items.map(({ index, start }) => {
            const row = visible[index] as number;
            return (
              <GridRow
                key={row}
                {...{ table, scores, row, index, start, ...inSight }}
                selected={row === selected}
                column={row === selected ? column : undefined}
              />
            );
          })}
        </div>
      </div>
      {visible.length === 0 && !searching && (
        <p className="empty no-match">
          No trace matches these filters. Change or clear one above. A search reads messages, calls and results, but not
          system prompts or graders' reasons.
        </p>
      )}
    </>
  );
}
