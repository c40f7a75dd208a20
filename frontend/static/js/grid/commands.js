/** What keys and buttons do to the selection. */
import { byId, dialog, on } from "../dom.js";
import { complain } from "../messages.js";
import { confirm, copyDown, edit, remove, reopen, reset } from "./actions.js";
import { valueOf } from "./cells.js";
import { beginEditing, focusGrid } from "./editor.js";
import { redo, undo } from "./history.js";
import { canEdit, columns, field, part, say } from "./markup.js";
import { cursor, edge, moveTo, selectedColumns, selectedCount, selectedIds } from "./selection.js";
import { announce, count, shownRow } from "./store.js";
import { reveal } from "./table.js";

const NAMED_BEFORE_REMOVING = 5;

/** @type {number[]} */
let toRemove = [];

const editableColumns = () => selectedColumns().filter((column) => column.isEditable);

function confirmSelection() {
  confirm(selectedIds());
  if (selectedCount() > 1) return;
  moveTo(cursor.index + 1, cursor.column);
  reveal(cursor);
}

function clear() {
  const changes = editableColumns().map((column) => [column.field, valueOf(column, "")]);
  const possible = changes.filter(([, value]) => value !== undefined);
  // A row with no name is no row.
  if (editableColumns().some((column) => column.field === "name")) askWhyRemove();
  else if (possible.length > 0) edit(selectedIds(), Object.fromEntries(possible));
  else complain(say("notEmpty"));
}

function fillDown() {
  const fields = editableColumns()
    .map((column) => column.field)
    .filter((name) => name !== "name");
  const ids =
    selectedCount() > 1
      ? selectedIds()
      : count.ids.slice(Math.max(0, cursor.index - 1), cursor.index + 1);
  if (fields.length > 0 && ids.length > 1) copyDown(ids, fields);
  else complain(say("noFill"));
}

/** @param {string} name of a field. Opens its cell, to change it in all the selected rows. */
function change(name) {
  cursor.column = columns.findIndex((column) => column.field === name);
  edge.column = cursor.column;
  announce();
  beginEditing();
}

function askWhyRemove() {
  toRemove = selectedIds();
  const names = toRemove.slice(0, NAMED_BEFORE_REMOVING).flatMap((id) => shownRow(id)?.name ?? []);
  const more = toRemove.length > names.length ? ` … (${toRemove.length})` : "";
  byId("removed-names").textContent = names.join(", ") + more;
  dialog("remove").showModal();
  // Enter then takes the last reason again.
  part(dialog("remove"), ":checked").focus();
}

/** @type {Record<string, () => unknown>} */
const ON_ROWS = {
  confirm: confirmSelection,
  reopen: () => reopen(selectedIds()),
  remove: askWhyRemove,
  reset: () => reset(selectedIds()),
  move: () => change("modules"),
  clear,
  fillDown,
};

/** @param {string} name */
export function run(name) {
  if (!canEdit) return;
  if (name === "undo") undo();
  else if (name === "redo") redo();
  else if (selectedCount() > 0) ON_ROWS[name]();
}

on("click", "[data-command]", (button) => {
  button.closest("details")?.removeAttribute("open");
  focusGrid();
  run(button.dataset.command ?? "");
});
on(
  "change",
  "#remove [name=reason]",
  (_, { target }) => (field("remove-note").required = target.value === "other"),
);
on("submit", "#remove form", async (form) => {
  const reason = String(new FormData(/** @type {HTMLFormElement} */ (form)).get("reason"));
  const note = field("remove-note");
  if (await remove(toRemove, { reason, note: note.value })) note.value = "";
});
