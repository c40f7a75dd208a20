/** The totals above the grid, the line below it, and which buttons apply. */
import { byId, findAll, findOne } from "../dom.js";
import { pathText } from "./cells.js";
import { isFiltered } from "./filters.js";
import { canRedo, canUndo } from "./history.js";
import { figure, root, wording } from "./markup.js";
import { selectedCount, selectedIds } from "./selection.js";
import { count, filters, onChange, shownRow } from "./store.js";

/**
 * Sets a text, unless it is there already: a screen reader would repeat it.
 * @type {(selector: string, text: string) => void}
 */
function write(selector, text) {
  for (const place of findAll(root, selector)) {
    if (place.textContent !== text) place.textContent = text;
  }
}

function showTotals() {
  const { size, priced, rows, waiting, kinds } = count.totals;
  write("[data-total=size]", figure(size));
  write("[data-total=priced]", figure(priced));
  write("[data-total=waiting]", figure(waiting));
  for (const [kind, number] of Object.entries(kinds)) {
    write(`[data-kind=${kind}] b`, figure(number));
  }
  byId("only-open").hidden = waiting === 0 && !filters.isOpen;
  byId("all-confirmed").hidden = waiting > 0 || rows === 0;
  byId("grid-empty").hidden = count.ids.length > 0 || isFiltered();
  byId("grid-unmatched").hidden = count.ids.length > 0 || !isFiltered();
}

function showFilter() {
  const numbers = { count: figure(count.ids.length), all: figure(count.totals.rows) };
  const words = [wording(isFiltered() ? "filtered" : "rows", numbers)];
  if (filters.module) words.unshift(pathText(filters.module) || wording("noModule"));
  write("#grid-shown", words.join(" · "));
  findOne(root, "footer [data-clears-filters]").hidden = !isFiltered();
}

function showSelection() {
  if (selectedCount() <= 1) return write("#grid-selected", "");
  const points = selectedIds().map((id) => shownRow(id)?.points);
  const isLoading = points.includes(undefined);
  const size = isLoading ? "…" : figure(points.reduce((sum, more) => sum + more, 0));
  write("#grid-selected", wording("selected", { count: figure(selectedCount()), size }));
}

/** @param {string | undefined} command */
function applies(command) {
  if (command === "undo") return canUndo();
  if (command === "redo") return canRedo();
  return selectedCount() > 0;
}

function enableButtons() {
  for (const button of findAll(root, "[data-command]")) {
    button.toggleAttribute("disabled", !applies(button.dataset.command));
  }
}

onChange(showTotals);
onChange(showFilter);
onChange(showSelection);
onChange(enableButtons);
