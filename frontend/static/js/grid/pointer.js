/** The mouse and the finger. */
import { on } from "../dom.js";
import { confirmRows } from "./actions.js";
import { beginEditing, commitEdit, focusGrid, input } from "./editor.js";
import { canEdit, columns } from "./markup.js";
import { showPanel } from "./panel.js";
import { cursor, edge, extendTo, moveTo, selectColumns, toggleRow } from "./selection.js";
import { count, shownRow } from "./store.js";
import { scrollToCell } from "./table.js";

let isDragging = false;
let isTouch = false;
let wasOnCursor = false;

/**
 * Where a cell is. The head of a row stands for all its columns, so it counts as the last.
 * @param {HTMLElement} cell
 */
function placeOf(cell) {
  const index = Number(cell.closest("tr")?.dataset.index);
  return { index, column: Number(cell.dataset.column ?? columns.length - 1) };
}

on("pointerdown", "#grid-table", (_, event) => {
  isTouch = event.pointerType === "touch";
  input.inputMode = isTouch ? "none" : "text";
});

on("mousedown", "#grid-rows :is(td, th)", (cell, event) => {
  event.preventDefault();
  if (event.button !== 0 || !commitEdit()) return;
  const { index, column } = placeOf(cell);
  wasOnCursor =
    index === cursor.index && column === cursor.column && document.activeElement === input;
  focusGrid();
  if (event.ctrlKey || event.metaKey) return toggleRow(index);
  if (!event.shiftKey) moveTo(index, cell.dataset.column ? column : 0);
  extendTo(index, column);
  isDragging = !isTouch;
});

on("mouseover", "#grid-rows :is(td, th)", (cell, event) => {
  isDragging &&= event.buttons === 1;
  const { index, column } = placeOf(cell);
  if (!isDragging || (index === edge.index && column === edge.column)) return;
  extendTo(index, column);
  scrollToCell(edge);
});
document.addEventListener("mouseup", () => (isDragging = false));

on("click", "#grid-rows :is(td, th)", (cell, event) => {
  const id = count.ids[placeOf(cell).index];
  if (event.shiftKey || event.ctrlKey || event.metaKey) return;
  if (event.target.closest(".flag, .more")) return showPanel();
  if (event.target.closest(".state")) {
    if (canEdit && shownRow(id)?.is_waiting) confirmRows([id]);
    return;
  }
  const isDoubleClick = event.detail === 2;
  const opens = isDoubleClick || event.target.closest(".arrow") || (isTouch && wasOnCursor);
  if (opens && cell.dataset.column) beginEditing();
});

on("mousedown", "#grid-table thead th", (head, event) => {
  event.preventDefault();
  if (!commitEdit()) return;
  const column = columns.findIndex((column) => column.head === head);
  focusGrid();
  if (column < 0) selectColumns(0, columns.length - 1);
  else selectColumns(column, column);
});
