/**
 * The count as a grid. Each module here listens for what concerns it; this one starts them and
 * keeps them current.
 */
import "./selection.js";
import "./adding.js";
import "./clipboard.js";
import "./details.js";
import "./figures.js";
import "./keys.js";
import "./pointer.js";
import "./tree.js";
import { findAll, isComposing, on } from "../dom.js";
import { inTurn } from "../steps.js";
import { focusGrid, isEditing, resumeEdit } from "./editor.js";
import { followEverything } from "./following.js";
import { columns, root } from "./markup.js";
import { isTypedIn, showPanel } from "./panel.js";
import { cursor, moveTo, selectRows } from "./selection.js";
import { announce, indexOf } from "./store.js";
import { centreCell } from "./table.js";
import { isSaving } from "./writes.js";

let isOutdated = false;

/**
 * Reads what others have changed, once no cell is open. What is typed in one must still clash with
 * a colleague's change.
 */
function catchUp() {
  isOutdated = true;
  inTurn(async () => {
    if (isEditing() || !isOutdated) return;
    isOutdated = false;
    await followEverything();
  }).catch(() => (isOutdated = true));
}

/** @param {number} id */
function goTo(id) {
  if (indexOf(id) >= 0) {
    moveTo(indexOf(id), 0);
    centreCell(cursor);
  }
  showPanel(id);
}

/**
 * Opens the cell again with the text that was refused, unless the person is busy elsewhere.
 * @param {any} event
 */
function offerRefused({ detail: { ids, column, text } }) {
  const isElsewhere = isEditing() || isSaving() || document.activeElement?.id !== "grid-input";
  if (isElsewhere || indexOf(ids[0]) < 0 || column.options.length > 0) return;
  moveTo(indexOf(ids[0]), columns.indexOf(column));
  selectRows(ids);
  resumeEdit(text);
}

root.addEventListener("outdated", catchUp);
root.addEventListener("edited", () => isOutdated && catchUp());
root.addEventListener("refused", offerRefused);
document.addEventListener("job-ended", catchUp);
document.addEventListener("saved-taken", catchUp);
window.addEventListener("focus", catchUp);
window.addEventListener("beforeunload", (event) => {
  const hasTyping = findAll(root, "#panel [data-field], #new-name").some(isTypedIn);
  if (isSaving() || isEditing() || hasTyping) event.preventDefault();
});
// The job that "Draft the count" starts is shown by the page itself.
on("htmx:afterRequest", "#grid > .notice", (_, { detail }) => {
  if (detail.successful) location.reload();
});
on("click", "[data-goes-to]", (link, event) => {
  event.preventDefault();
  goTo(Number(link.dataset.goesTo));
});
on("keydown", "#grid-search", (_, event) => {
  if (event.key === "Enter" && !isComposing(event)) focusGrid();
});

announce();
const linked = Number(new URLSearchParams(location.search).get("function"));
if (linked) goTo(linked);
if (matchMedia("(hover: hover)").matches) focusGrid();
