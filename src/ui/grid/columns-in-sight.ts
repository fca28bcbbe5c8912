import { useVirtualizer } from "@tanstack/react-virtual";
import type { RefObject } from "react";

/** Columns scroll only once they have shrunk to this. */
export const NARROWEST_COLUMN = 68;
/** Fewer are cheaper to draw than to keep track of. */
const MANY_COLUMNS = 12;

const columnWidth = () => NARROWEST_COLUMN;

/** The graders' columns that a row draws: from `first` up to `end`. */
export function useColumnsInSight(scroller: RefObject<HTMLElement | null>, count: number) {
  const enabled = count > MANY_COLUMNS;
  const items = useVirtualizer({
    enabled,
    count,
    horizontal: true,
    getScrollElement: () => scroller.current,
    estimateSize: columnWidth,
    overscan: 2,
    initialRect: { width: innerWidth / 2, height: 0 },
  }).getVirtualItems();
  return enabled ? { first: items[0]?.index ?? 0, end: (items.at(-1)?.index ?? -1) + 1 } : { first: 0, end: count };
}
