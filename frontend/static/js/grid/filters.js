/** Narrows the grid to a module, a type, the open rows or some words. */
import { byId, findAll, inputById, on } from "../dom.js";
import { report } from "../messages.js";
import { root } from "./markup.js";
import { cursor, moveTo } from "./selection.js";
import { announce, filters, loadOrder, onChange } from "./store.js";
import { scroller } from "./table.js";

const PAUSE_IN_TYPING_MS = 200;
const search = inputById("grid-search");
let searching = 0;

export const isFiltered = () =>
  Boolean(filters.q || filters.kind || filters.isOpen || filters.module);

/** @param {Partial<typeof filters>} changes */
export async function filterBy(changes) {
  Object.assign(filters, changes);
  announce();
  await loadOrder().catch(report);
  scroller.scrollTop = 0;
  moveTo(0, cursor.column);
}

export function clearFilters() {
  search.value = "";
  return filterBy({ q: "", kind: "", isOpen: false, module: null });
}

function show() {
  for (const button of findAll(root, "[data-kind]")) {
    button.setAttribute("aria-pressed", String(button.dataset.kind === filters.kind));
  }
  byId("only-open").setAttribute("aria-pressed", String(filters.isOpen));
}

function searchSoon() {
  clearTimeout(searching);
  searching = setTimeout(() => filterBy({ q: search.value }), PAUSE_IN_TYPING_MS);
}

onChange(show);
on("input", "#grid-search", (_, event) => {
  if (!event.isComposing) searchSoon();
});
search.addEventListener("compositionend", searchSoon);
on("click", "[data-kind]", ({ dataset: { kind } }) =>
  filterBy({ kind: kind === filters.kind ? "" : kind }),
);
on("click", "#only-open", () => filterBy({ isOpen: !filters.isOpen }));
on("click", "[data-clears-filters]", clearFilters);
