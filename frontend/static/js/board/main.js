/** The Review page and the developers' suggestions. A step loads only the rows that it wrote. */
import "./keys.js";
import { byId, on } from "../dom.js";
import { report } from "../messages.js";
import { refresh } from "../refresh.js";
import { inTurn, whenStepped } from "../steps.js";
import { addressOf, firstRow, goTo, noteInAddress } from "./cursor.js";
import { forgetNextPanel, forgetPanels, showPanel } from "./panel.js";
import {
  current,
  idOf,
  makeCurrent,
  reloadRows,
  rows,
  rowWith,
  showTicks,
  tick,
  ticked,
} from "./rows.js";

/** @import { Step } from "../steps.js" */

// Browsers limit how often the address may change, and a held key would pass that.
const SETTLED_AFTER_MS = 150;
let settling = 0;

/** @param {Step} step */
async function show({ action, functions }) {
  if (!document.getElementById("panel")) return refresh();
  forgetPanels(functions);
  await reloadRows(functions).catch(report);
  const written = rows().find((row) => functions.includes(idOf(row)));
  if (action === "undo" && written) goTo(written);
}

/** Picks the row to start on, and returns it. */
function start() {
  const row = firstRow();
  showTicks();
  if (!row) return;
  makeCurrent(row, { takesFocus: document.activeElement === document.body });
  return row;
}

whenStepped(show);
document.addEventListener("row-chosen", () => {
  showPanel();
  clearTimeout(settling);
  settling = setTimeout(noteInAddress, SETTLED_AFTER_MS);
});
document.addEventListener("function-added", (/** @type {any} */ { detail: step }) => {
  const [id] = step.functions;
  const row = rowWith(id);
  if (row) goTo(row);
  else location.assign(`?function=${id}`);
});
document.addEventListener("refreshed", () => {
  forgetNextPanel();
  start();
});
// A form in the panel renews only the panel.
document.addEventListener("saved-taken", () => inTurn(() => refresh()));
start()?.scrollIntoView({ block: "nearest" });

on("click", "#rows [data-function]", (row, event) => {
  if (event.target.closest("button")) return;
  const ends = [rows().indexOf(current() ?? row), rows().indexOf(row)];
  if (event.shiftKey) tick(rows().slice(Math.min(...ends), Math.max(...ends) + 1), true);
  makeCurrent(row);
  // On a narrow screen the panel lies over the list, so it opens only when asked.
  if (!event.target.closest(".tick")) byId("panel").classList.add("opened");
});
on("click", "#close-panel", () => byId("panel").classList.remove("opened"));
on("change", "#rows input", showTicks);
on("change", "#choose-all", () => {
  if (ticked().length > 0) tick(ticked(), false);
  else tick(rows("[data-waits]"), true);
});
on("click", ".pager a", (link, event) => {
  event.preventDefault();
  location.assign(addressOf(/** @type {HTMLAnchorElement} */ (link)));
});
