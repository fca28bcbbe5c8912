// Keeps the keyboard's place. A browser drops the focus when its element is removed, hidden or disabled.
import { FIELDS, isWithin, LAYERS } from "./use-keys.ts";

interface Place {
  element: HTMLElement;
  /** Its ancestors from the nearest out, each with the position of the child that led to it. */
  path: [parent: HTMLElement, position: number][];
  /** The dialog or menu that it is in, and where the focus was before that opened. */
  layer: Element | null;
  opener?: Place;
}

let current: Place | undefined;

const isLost = () => document.activeElement === document.body;
const isMain = ({ tagName }: Element) => tagName === "MAIN";
const isUsable = (element: Element) => element.checkVisibility() && !element.matches(":disabled");

function placeOf(element: HTMLElement): Place {
  const path: Place["path"] = [];
  for (let child = element; child.parentElement && !isMain(child); child = child.parentElement) {
    path.push([child.parentElement, [...child.parentElement.children].indexOf(child)]);
  }
  const layer = element.closest(LAYERS);
  let opener = layer ? current : undefined;
  while (opener?.layer && (opener.layer === layer || !opener.layer.isConnected)) opener = opener.opener;
  return { element, path, layer, opener };
}

/** Focuses any element. One that is no control takes the focus this once, and Tab goes on from there. */
function land(element: HTMLElement) {
  if (element.tabIndex < 0 && !element.hasAttribute("tabindex")) {
    element.tabIndex = -1;
    element.dataset.landing = "";
    const leave = () => {
      element.removeAttribute("tabindex");
      delete element.dataset.landing;
    };
    element.addEventListener("blur", leave, { once: true });
  }
  element.focus({ preventScroll: true });
}

/** The element itself, else what opened its dialog, else whatever has taken its place. */
function nearest({ element, path, layer, opener }: Place): Element | undefined {
  if (isUsable(element)) return element;
  if (layer && !layer.isConnected) return opener && nearest(opener);
  const [parent, position = 0] = path.find(([ancestor]) => isUsable(ancestor)) ?? [];
  const heir = parent?.children[position] ?? parent?.lastElementChild;
  // Keys meant as shortcuts must not be typed into a field.
  return heir && isUsable(heir) && !isWithin(heir, FIELDS) ? heir : parent;
}

export function restoreFocus() {
  if (!current || (!isLost() && isUsable(document.activeElement ?? document.body))) return;
  const target = nearest(current) ?? document.querySelector("main");
  if (target instanceof HTMLElement) land(target);
}

/** Moves the focus to what the next frame shows. A form that has focused one of its own fields is left alone. */
export function moveFocus(selector: string) {
  requestAnimationFrame(() => {
    const target = document.querySelector<HTMLElement>(selector);
    if (!target) return;
    if (isMain(target) || target.tabIndex >= 0 || !target.contains(document.activeElement)) land(target);
  });
}

export function keepFocus() {
  const controller = new AbortController();
  const options = { signal: controller.signal, capture: true };
  const changes = new MutationObserver(() => {
    // Only what needs no layout is asked here. A frame later, a form or a menu may have placed the focus itself.
    const element = current?.element;
    if (element && (!element.isConnected || element.matches(":disabled, [hidden], [hidden] *")))
      requestAnimationFrame(restoreFocus);
  });
  const watch = () =>
    changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled", "hidden"] });
  const note = ({ target }: FocusEvent) => {
    if (target instanceof HTMLElement) current = placeOf(target);
  };
  const rest = () => {
    changes.disconnect();
    if (!current?.layer?.isConnected) current = undefined;
  };
  addEventListener("focusin", note, options);
  if (document.activeElement instanceof HTMLElement && !isLost()) current = placeOf(document.activeElement);
  // Someone who points has no place to lose.
  addEventListener("keydown", watch, options);
  addEventListener("pointerdown", rest, options);
  return () => {
    controller.abort();
    changes.disconnect();
  };
}
