/** The modules, with their subtotals. Choosing one narrows the grid to it. */
import { byId, findAll, findOne, on } from "../dom.js";
import { pathText } from "./cells.js";
import { filterBy } from "./filters.js";
import { copyOf, figure, isNarrow, root, wording } from "./markup.js";
import { askAboutModule, isUnder } from "./modules.js";
import { count, filters, onChange } from "./store.js";

/** @import { Module } from "./store.js" */

// A larger tree starts with only its top levels open.
const MOST_SHOWN_AT_FIRST = 60;

const list = byId("module-list");
/**
 * Whether each is open, where the person has chosen.
 * @type {Map<string, boolean>}
 */
const isOpenByChoice = new Map();
/** @type {Module[]} */
let shown = [];
/** @type {{modules?: Module[], filter?: string[] | null}} */
let drawnFrom = {};

/**
 * How many levels the tree shows at first.
 * @param {Module[]} modules
 */
function openDepth(modules) {
  const upTo = (/** @type {number} */ depth) =>
    modules.filter(({ path }) => path.length <= depth).length;
  let depth = 1;
  while (upTo(depth) < modules.length && upTo(depth + 1) <= MOST_SHOWN_AT_FIRST) depth += 1;
  return depth;
}

function draw() {
  const { modules } = count.totals;
  drawnFrom = { modules, filter: filters.module };
  const focused = findAll(list, "button").indexOf(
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
    const isOpen = isOpenByChoice.get(pathText(path)) ?? path.length < depth;
    closed = isParent && !isOpen ? path : null;
    items.push(itemFor(module, isParent ? isOpen : null));
    shown.push(module);
  }
  list.replaceChildren(...items);
  findAll(list, "button")[focused]?.focus();
  byId("all-modules").setAttribute("aria-current", String(filters.module === null));
}

/**
 * Draws one module. `isOpen` is null if nothing is under it.
 * @type {(module: Module, isOpen: boolean | null) => HTMLElement}
 */
function itemFor({ path, size, rows, waiting }, isOpen) {
  const item = copyOf("module-item");
  const name = path.at(-1) ?? wording("noModule");
  item.style.setProperty("--depth", String(Math.max(0, path.length - 1)));
  item.classList.toggle("open", waiting > 0);
  findOne(item, ".name").textContent = name;
  findOne(item, ".size").textContent = figure(size);
  const choice = findOne(item, ".choice");
  choice.title = wording("module", { name, count: rows, waiting });
  const isCurrent = filters.module !== null && pathText(filters.module) === pathText(path);
  choice.setAttribute("aria-current", String(isCurrent));
  const fold = findOne(item, ".twist");
  if (isOpen === null) fold.remove();
  fold.setAttribute("aria-expanded", String(isOpen));
  fold.setAttribute("aria-label", name);
  const change = item.querySelector(".change");
  if (path.length === 0) change?.remove();
  change?.setAttribute("aria-label", wording("changeModule", { name }));
  return item;
}

/** @param {HTMLElement} button */
const pathAt = (button) =>
  shown[[...list.children].indexOf(/** @type {Element} */ (button.closest("li")))].path;

onChange(() => {
  if (drawnFrom.modules !== count.totals.modules || drawnFrom.filter !== filters.module) draw();
});

/**
 * Shows or hides the tree, on a screen that has no room for it beside the rest.
 * @param {boolean} isShown
 */
function showTree(isShown) {
  root.classList.toggle("with-tree", isShown);
  byId("toggle-tree").setAttribute("aria-expanded", String(isShown));
}

on("click", "#toggle-tree", () => showTree(!root.classList.contains("with-tree")));
// On a phone it covers the rows that were just chosen.
on("click", "#tree .choice", () => {
  if (isNarrow()) showTree(false);
});
on("click", "#all-modules", () => filterBy({ module: null }));
on("click", "#module-list .choice", (button) => filterBy({ module: pathAt(button) }));
on("click", "#module-list .change", (button) => askAboutModule(pathAt(button)));
on("click", "#module-list .twist", (button) => {
  isOpenByChoice.set(pathText(pathAt(button)), button.getAttribute("aria-expanded") !== "true");
  draw();
});
