import { useVirtualizer } from "@tanstack/react-virtual";
import type { RefObject } from "react";

/** So many scroll in any case, and are dearer to draw than to keep track of. */
const MANY_COLUMNS = 12;
const SCROLLING_WIDTH = 104;
const SQUEEZED_WIDTH = 68;

/** A few columns shrink to fit the pane. Many keep the room to tell their names apart. */
export const narrowestColumn = (count: number) => (count > MANY_COLUMNS ? SCROLLING_WIDTH : SQUEEZED_WIDTH);

const columnWidth = () => SCROLLING_WIDTH;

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
