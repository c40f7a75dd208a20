/** The list of choices under the cell that is being edited. */
import { byId, element } from "../dom.js";
import { field } from "./markup.js";

/** @import { Option } from "./markup.js" */

const list = byId("grid-options");
const input = field("grid-input");

/** @type {Option[]} */
let options = [];
let highlighted = -1;

export const hasOptions = () => options.length > 0;
/** @type {() => Option | undefined} */
export const highlightedOption = () => options[highlighted];

/** @type {(offered: Option[], first: number) => void} With `first` at -1, none is highlighted. */
export function offer(offered, first) {
  options = offered;
  list.replaceChildren(...options.map(itemFor));
  list.hidden = options.length === 0;
  input.setAttribute("aria-expanded", String(!list.hidden));
  place();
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

/** It opens upwards where there is no room below. */
export function place() {
  if (list.hidden) return;
  const cell = input.getBoundingClientRect();
  list.style.minWidth = `${cell.width}px`;
  const fits = cell.bottom + list.offsetHeight < innerHeight;
  list.style.top = `${fits ? cell.bottom : cell.top - list.offsetHeight}px`;
  list.style.left = `${Math.max(0, Math.min(cell.left, innerWidth - list.offsetWidth - 4))}px`;
}

/** @param {number} at */
export function highlight(at) {
  highlighted = at;
  [...list.children].forEach((item, index) =>
    item.setAttribute("aria-selected", String(index === at)),
  );
  const item = list.children[at];
  item?.scrollIntoView({ block: "nearest" });
  if (item) input.setAttribute("aria-activedescendant", item.id);
  else input.removeAttribute("aria-activedescendant");
}

/** @param {number} by */
export const moveHighlight = (by) =>
  highlight(Math.max(0, Math.min(highlighted + by, options.length - 1)));
