import type { Page } from "@playwright/test";

/** What scrolls sideways or is cut off at the side. Only tables of many columns and the code editor may be. */
export const sidewaysFaults = (page: Page) =>
  page.evaluate(() => {
    const MAY_SCROLL = ".grid, .live-grid, .task-trials, .table-scroll, .monaco-editor";
    const UNSEEN = ".visually-hidden, .chart-text, [data-radix-focus-guard]";
    const named = (element: Element) => `${element.className} “${element.textContent.slice(0, 40)}”`;
    const shown = (selector: string) =>
      [...document.querySelectorAll(selector)].filter(
        (element) => element.checkVisibility() && !element.closest(`${MAY_SCROLL}, ${UNSEEN}`),
      );
    const overflow = (element: Element) => getComputedStyle(element).overflowX;

    function isCut(control: Element) {
      const { left, right } = control.getBoundingClientRect();
      for (let box = control.parentElement; box; box = box.parentElement) {
        // Text that ends in an ellipsis is cut on purpose.
        if (box.matches(".clip")) return false;
        if (overflow(box) === "visible" && box !== document.body) continue;
        const edges = box.getBoundingClientRect();
        if (left < edges.left - 1 || right > edges.right + 1) return true;
      }
      return false;
    }

    const scrolling = shown("html, body *").filter(
      (box) => box.scrollWidth > box.clientWidth + 1 && (box.matches("html") || /auto|scroll/.test(overflow(box))),
    );
    const cut = shown("a, button, input, select, textarea, summary").filter(isCut);
    return [...scrolling.map((box) => `scrolls: ${named(box)}`), ...cut.map((control) => `cut: ${named(control)}`)];
  });
