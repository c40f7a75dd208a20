/** The list of choices under the cell that is being edited. */
import { byId, element, inputById } from "../dom.js";

/** @import { Option } from "./markup.js" */

export const NO_OPTION = -1;
const GAP_PX = 4;

const list = byId("grid-options");
const input = inputById("grid-input");

/** @type {Option[]} */
let options = [];
let highlighted = NO_OPTION;

export const hasOptions = () => options.length > 0;
/** @type {() => Option | undefined} */
export const highlightedOption = () => options[highlighted];

/**
 * Shows these options, and highlights the one at `first`.
 * @type {(offered: Option[], first: number) => void}
 */
export function offerOptions(offered, first) {
  options = offered;
  list.replaceChildren(...options.map(itemFor));
  list.hidden = options.length === 0;
  input.setAttribute("aria-expanded", String(!list.hidden));
  placeOptions();
  highlight(first);
}

/** @type {(option: Option, at: number) => HTMLElement} */
function itemFor({ label, hint }, at) {
  const item = element(
    "li",
    { role: "option", id: `grid-option-${at}`, "data-at": String(at) },
    label,
  );
  if (hint) item.append(element("span", { class: "hint" }, hint));
  return item;
}

/** Puts the list under the cell, or above it where there is no room below. */
export function placeOptions() {
  if (list.hidden) return;
  const cell = input.getBoundingClientRect();
  list.style.minWidth = `${cell.width}px`;
  const fits = cell.bottom + list.offsetHeight < innerHeight;
  list.style.top = `${fits ? cell.bottom : cell.top - list.offsetHeight}px`;
  const rightmost = innerWidth - list.offsetWidth - GAP_PX;
  list.style.left = `${Math.max(0, Math.min(cell.left, rightmost))}px`;
}

/** @param {number} at */
export function highlight(at) {
  highlighted = at;
  for (const [index, item] of [...list.children].entries()) {
    item.setAttribute("aria-selected", String(index === at));
  }
  const item = list.children[at];
  item?.scrollIntoView({ block: "nearest" });
  if (item) input.setAttribute("aria-activedescendant", item.id);
  else input.removeAttribute("aria-activedescendant");
}

/** @param {number} by */
export const moveHighlight = (by) =>
  highlight(Math.max(0, Math.min(highlighted + by, options.length - 1)));
