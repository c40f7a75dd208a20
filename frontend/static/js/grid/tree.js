/** The modules, with their subtotals. Choosing one narrows the grid to it. */
import { byId, on } from "../dom.js";
import { pathText } from "./cells.js";
import { filterBy } from "./filters.js";
import { copyOf, figure, part, root, say, within } from "./markup.js";
import { askAboutModule, isUnder } from "./modules.js";
import { count, filters, onChange } from "./store.js";

/** @import { Module } from "./store.js" */

// A larger tree starts with only its top levels open.
const MOST_SHOWN_AT_FIRST = 60;

const list = byId("module-list");
/** @type {Map<string, boolean>} Whether each is open, where the person has chosen. */
const chosen = new Map();
/** @type {Module[]} */
let shown = [];
/** @type {unknown[]} */
let drawnFrom = [];

/** @param {Module[]} modules */
function openDepth(modules) {
  const upTo = (/** @type {number} */ depth) =>
    modules.filter(({ path }) => path.length <= depth).length;
  let depth = 1;
  while (upTo(depth) < modules.length && upTo(depth + 1) <= MOST_SHOWN_AT_FIRST) depth += 1;
  return depth;
}

function draw() {
  const { modules } = count.totals;
  drawnFrom = [modules, filters.module];
  const focused = within(list, "button").indexOf(
    /** @type {HTMLElement} */ (document.activeElement),
  );
  const depth = openDepth(modules);
  const items = [];
  /** @type {string[] | null} */
  let closed = null;
  shown = [];
  for (const [at, module] of modules.entries()) {
    const { path } = module;
    if (closed && isUnder(path, closed)) continue;
    const isParent = path.length > 0 && modules[at + 1]?.path.length > path.length;
    const isOpen = chosen.get(pathText(path)) ?? path.length < depth;
    closed = isParent && !isOpen ? path : null;
    items.push(itemFor(module, isParent ? isOpen : null));
    shown.push(module);
  }
  list.replaceChildren(...items);
  within(list, "button")[focused]?.focus();
  byId("all-modules").setAttribute("aria-current", String(filters.module === null));
}

/** @type {(module: Module, isOpen: boolean | null) => HTMLElement} One with nothing under it is neither open nor shut. */
function itemFor({ path, size, rows, waiting }, isOpen) {
  const item = copyOf("module-item");
  const name = path.at(-1) ?? say("noModule");
  item.style.setProperty("--depth", String(Math.max(0, path.length - 1)));
  item.classList.toggle("open", waiting > 0);
  part(item, ".name").textContent = name;
  part(item, ".size").textContent = figure(size);
  const choice = part(item, ".choice");
  choice.title = say("module", { name, count: rows, waiting });
  choice.setAttribute(
    "aria-current",
    String(filters.module !== null && pathText(filters.module) === pathText(path)),
  );
  const fold = part(item, ".twist");
  if (isOpen === null) fold.remove();
  fold.setAttribute("aria-expanded", String(isOpen));
  fold.setAttribute("aria-label", name);
  const change = item.querySelector(".change");
  if (path.length === 0) change?.remove();
  change?.setAttribute("aria-label", say("changeModule", { name }));
  return item;
}

/** @param {HTMLElement} button */
const pathAt = (button) =>
  shown[[...list.children].indexOf(/** @type {Element} */ (button.closest("li")))].path;

onChange(() => {
  if (drawnFrom[0] !== count.totals.modules || drawnFrom[1] !== filters.module) draw();
});
/** @param {boolean} isShown where it has to share its room */
function showTree(isShown) {
  root.classList.toggle("with-tree", isShown);
  byId("toggle-tree").setAttribute("aria-expanded", String(isShown));
}

on("click", "#toggle-tree", () => showTree(!root.classList.contains("with-tree")));
// On a phone it covers the rows that were just chosen.
on("click", "#tree .choice", () => matchMedia("(max-width: 800px)").matches && showTree(false));
on("click", "#all-modules", () => filterBy({ module: null }));
on("click", "#module-list .choice", (button) => filterBy({ module: pathAt(button) }));
on("click", "#module-list .change", (button) => askAboutModule(pathAt(button)));
on("click", "#module-list .twist", (button) => {
  chosen.set(pathText(pathAt(button)), button.getAttribute("aria-expanded") !== "true");
  draw();
});
