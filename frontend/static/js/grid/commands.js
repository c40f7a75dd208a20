/** What keys and buttons do to the selection. */
import { byId, dialog, findOne, inputById, on } from "../dom.js";
import { complain } from "../messages.js";
import {
  confirmRows,
  copyDown,
  editRows,
  removeRows,
  resetRows,
  takeBackVerdicts,
} from "./actions.js";
import { parseCell } from "./cells.js";
import { beginEditing, focusGrid } from "./editor.js";
import { redo, undo } from "./history.js";
import { canEdit, columns, wording } from "./markup.js";
import { cursor, edge, moveTo, selectedColumns, selectedCount, selectedIds } from "./selection.js";
import { announce, count, shownRow } from "./store.js";
import { scrollToCell } from "./table.js";

const NAMED_BEFORE_REMOVING = 5;

/** @type {number[]} */
let toRemove = [];

const editableColumns = () => selectedColumns().filter((column) => column.isEditable);

function confirmSelection() {
  confirmRows(selectedIds());
  if (selectedCount() > 1) return;
  moveTo(cursor.index + 1, cursor.column);
  scrollToCell(cursor);
}

function clearCells() {
  const changes = editableColumns().map((column) => [column.field, parseCell(column, "")]);
  const possible = changes.filter(([, value]) => value !== undefined);
  // A row with no name is no row.
  if (editableColumns().some((column) => column.field === "name")) askWhyRemove();
  else if (possible.length > 0) editRows(selectedIds(), Object.fromEntries(possible));
  else complain(wording("notEmpty"));
}

function fillDown() {
  const fields = editableColumns()
    .map((column) => column.field)
    .filter((name) => name !== "name");
  // A single row is filled from the one above it.
  const withRowAbove = count.ids.slice(Math.max(0, cursor.index - 1), cursor.index + 1);
  const ids = selectedCount() > 1 ? selectedIds() : withRowAbove;
  if (fields.length > 0 && ids.length > 1) copyDown(ids, fields);
  else complain(wording("noFill"));
}

/**
 * Opens a field's cell, to change it in all the selected rows.
 * @param {string} name
 */
function editColumn(name) {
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
  findOne(dialog("remove"), ":checked").focus();
}

/** @type {Record<string, () => unknown>} */
const ON_ROWS = {
  confirm: confirmSelection,
  reopen: () => takeBackVerdicts(selectedIds()),
  remove: askWhyRemove,
  reset: () => resetRows(selectedIds()),
  move: () => editColumn("modules"),
  clear: clearCells,
  fillDown,
};

/** @param {string} name */
export function runCommand(name) {
  if (!canEdit) return;
  if (name === "undo") undo();
  else if (name === "redo") redo();
  else if (selectedCount() > 0) ON_ROWS[name]();
}

on("click", "[data-command]", (button) => {
  button.closest("details")?.removeAttribute("open");
  focusGrid();
  runCommand(button.dataset.command ?? "");
});
on("change", "#remove [name=reason]", (_, { target }) => {
  inputById("remove-note").required = target.value === "other";
});
on("submit", "#remove form", async (form) => {
  const reason = String(new FormData(/** @type {HTMLFormElement} */ (form)).get("reason"));
  const note = inputById("remove-note");
  if (await removeRows(toRemove, { reason, note: note.value })) note.value = "";
});
