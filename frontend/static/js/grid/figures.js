/** The totals above the grid, the line below it, and which buttons apply. */
import { byId } from "../dom.js";
import { pathText } from "./cells.js";
import { isFiltered } from "./filters.js";
import { canRedo, canUndo } from "./history.js";
import { figure, part, root, say, within } from "./markup.js";
import { selectedCount, selectedIds } from "./selection.js";
import { count, filters, onChange, shownRow } from "./store.js";

/** @type {(selector: string, text: string) => void} It leaves equal text alone, which a screen reader would repeat. */
function write(selector, text) {
  for (const place of within(root, selector)) {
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

function showSelection() {
  const shown = { count: figure(count.ids.length), all: figure(count.totals.rows) };
  const module = filters.module && (pathText(filters.module) || say("noModule"));
  write(
    "#grid-shown",
    [module, say(isFiltered() ? "filtered" : "rows", shown)].filter(Boolean).join(" · "),
  );
  part(root, "footer [data-clears-filters]").hidden = !isFiltered();

  const points = selectedIds().map((id) => shownRow(id)?.points);
  const size = points.includes(undefined)
    ? "…"
    : figure(points.reduce((sum, each) => sum + each, 0));
  write(
    "#grid-selected",
    selectedCount() > 1 ? say("selected", { count: figure(selectedCount()), size }) : "",
  );
}

function enableButtons() {
  for (const button of within(root, "[data-command]")) {
    const can =
      { undo: canUndo(), redo: canRedo() }[button.dataset.command ?? ""] ?? selectedCount() > 0;
    button.toggleAttribute("disabled", !can);
  }
}

onChange(showTotals);
onChange(showSelection);
onChange(enableButtons);
