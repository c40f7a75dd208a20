/**
 * Edits the current cell in place.
 *
 * One field lies over that cell, unseen, with its text selected, and holds the grid's focus. Typing
 * therefore replaces the text as in a spreadsheet, and an input method has somewhere to compose
 * from the very first key.
 */
import { inputById, on } from "../dom.js";
import { complain } from "../messages.js";
import { editRows } from "./actions.js";
import { isSized, optionsFor, parseCell, textOf } from "./cells.js";
import { root, wording } from "./markup.js";
import { highlight, highlightedOption, NO_OPTION, offerOptions, placeOptions } from "./options.js";
import { currentColumn, currentId, cursor, selectedIds } from "./selection.js";
import { onChange, shownRow } from "./store.js";
import { boxOf, scroller, scrollToCell } from "./table.js";

/**
 * @import { Column, Option } from "./markup.js"
 * @import { Row } from "./store.js"
 */

export const input = inputById("grid-input");

/** @type {{row: Row, ids: number[], column: Column} | null} */
let editing = null;

export const isEditing = () => editing !== null;
export const focusGrid = () => input.focus({ preventScroll: true });

const currentRow = () => shownRow(currentId() ?? 0);

function followCursor() {
  for (const [side, pixels] of Object.entries(boxOf(cursor))) {
    input.style.setProperty(side, `${pixels}px`);
  }
  if (editing) return;
  const row = currentRow();
  const column = currentColumn();
  input.dataset.field = column.field;
  input.readOnly = !row || !column.isEditable;
  input.value = row ? textOf(row, column) : "";
  input.setAttribute("aria-label", row ? `${column.title}: ${row.name}` : column.title);
  input.setSelectionRange(0, input.value.length);
}

/** @returns {boolean} whether the cell can be edited */
function openCell() {
  const row = currentRow();
  const column = currentColumn();
  if (editing) return true;
  if (!row || !column.isEditable) return false;
  editing = { row, column, ids: column.field === "name" ? [row.id] : selectedIds() };
  input.classList.add("editing");
  scrollToCell(cursor);
  return true;
}

/** Starts with the cell's text, and with all its choices on offer. */
export function beginEditing() {
  if (!openCell() || !editing) return;
  const { row, column } = editing;
  // A finger wants the keyboard only for text, and gets it only when the field takes the focus
  // anew.
  if (input.inputMode === "none" && column.options.length === 0) {
    input.inputMode = "text";
    input.dataset.isRefocusing = "";
    input.blur();
    delete input.dataset.isRefocusing;
  }
  focusGrid();
  if (column.field === "name") input.setSelectionRange(input.value.length, input.value.length);
  const options = optionsForRow(row, column, "");
  const held = options.findIndex(({ label }) => label === textOf(row, column));
  offerOptions(options, column.field === "modules" ? NO_OPTION : held);
}

/**
 * The options that suit a row. A file stays a file, and a transaction a transaction.
 * @type {(row: Row, column: Column, typed: string) => Option[]}
 */
function optionsForRow(row, column, typed) {
  const options = optionsFor(column, typed);
  if (column.field !== "kind") return options;
  return options.filter(({ value }) => ["ILF", "EIF"].includes(value) === row.is_file);
}

function followTyping() {
  if (!openCell() || !editing) return;
  const { row, column } = editing;
  const isChoice = column.options.length > 0 && input.value !== "";
  offerOptions(optionsForRow(row, column, input.value), isChoice ? 0 : NO_OPTION);
}

export function cancelEdit() {
  editing = null;
  input.classList.remove("editing");
  offerOptions([], NO_OPTION);
  followCursor();
  root.dispatchEvent(new Event("edited"));
}

/**
 * Saves what was typed, and closes the cell.
 * @returns {boolean} false if the text will not do, and is still there to be mended
 */
export function commitEdit() {
  if (!editing) return true;
  const { row, ids, column } = editing;
  const text = highlightedOption()?.label ?? input.value;
  const value = parseCell(column, text);
  if (value === undefined) {
    const choices = column.options.map(({ label }) => label).join(", ");
    complain(wording(choices ? "choose" : `${column.field}Wanted`, { choices }));
    return false;
  }
  const isSame = ids.length === 1 && JSON.stringify(value) === JSON.stringify(row[column.field]);
  if (column.field === "complexity" && ids.length === 1 && isSized(row)) complain(wording("sized"));
  else if (!isSame) send(ids, column, value, text);
  cancelEdit();
  return true;
}

/** @type {(ids: number[], column: Column, value: unknown, text: string) => Promise<void>} */
async function send(ids, column, value, text) {
  if (await editRows(ids, { [column.field]: value })) return;
  root.dispatchEvent(new CustomEvent("refused", { detail: { ids, column, text } }));
}

/**
 * Opens the cell again with a text that was refused, to be mended.
 * @param {string} text
 */
export function resumeEdit(text) {
  beginEditing();
  input.value = text;
  followTyping();
}

onChange(followCursor);
new ResizeObserver(followCursor).observe(scroller);
document.addEventListener("scroll", placeOptions, { capture: true });
input.addEventListener("compositionstart", openCell);
input.addEventListener("input", followTyping);
input.addEventListener("blur", () => {
  // Going to another window, to look something up, ends nothing.
  const hasLeft = document.activeElement !== input && !("isRefocusing" in input.dataset);
  if (hasLeft && !commitEdit()) cancelEdit();
});
on("mousedown", "#grid-options", (_, event) => event.preventDefault());
on("click", "#grid-options li", (item) => {
  highlight(Number(item.dataset.at));
  commitEdit();
});
