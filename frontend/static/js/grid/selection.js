/**
 * The current cell, and the rows and columns that are selected. Rows go by id, since they can move.
 */
import { columns } from "./markup.js";
import { announce, count, indexOf, onChange } from "./store.js";

export const cursor = { index: 0, column: 0 };
/** The corner of the selection that moves as it is extended. */
export const edge = { index: 0, column: 0 };

let order = count.ids;
let selected = new Set(order.slice(0, 1));

/** @type {(value: number, length: number) => number} */
const clamp = (value, length) => Math.max(0, Math.min(value, length - 1));

/** @type {() => number | undefined} */
export const currentId = () => count.ids[cursor.index];
export const currentColumn = () => columns[cursor.column];
export const isSelected = (/** @type {number} */ id) => selected.has(id);
export const selectedCount = () => selected.size;
export const selectedIds = () => [...selected].sort((one, other) => indexOf(one) - indexOf(other));
export const selectedColumns = () => between(columns, cursor.column, edge.column);

/** @type {<T>(items: T[], one: number, other: number) => T[]} */
const between = (items, one, other) => items.slice(Math.min(one, other), Math.max(one, other) + 1);

/** @type {(index: number, column: number) => void} */
export function moveTo(index, column) {
  cursor.index = clamp(index, count.ids.length);
  cursor.column = clamp(column, columns.length);
  extendTo(index, column);
}

/** @type {(index: number, column: number) => void} */
export function extendTo(index, column) {
  edge.index = clamp(index, count.ids.length);
  edge.column = clamp(column, columns.length);
  selected = new Set(between(count.ids, cursor.index, edge.index));
  announce();
}

/**
 * Adds a row to the selection, or takes it out.
 * @param {number} index
 */
export function toggleRow(index) {
  const id = count.ids[index];
  if (!selected.has(id)) selected.add(id);
  else if (selected.size > 1) selected.delete(id);
  cursor.index = selected.has(id) ? index : indexOf(selectedIds()[0]);
  edge.index = cursor.index;
  announce();
}

/** @param {number[]} ids Those that are not shown are skipped. */
export function selectRows(ids) {
  const shown = ids.filter((id) => indexOf(id) >= 0);
  if (shown.length === 0) return;
  selected = new Set(shown);
  if (!selected.has(currentId() ?? 0)) cursor.index = indexOf(selectedIds()[0]);
  edge.index = cursor.index;
  announce();
}

/** @type {(first: number, last: number) => void} */
export function selectColumns(first, last) {
  cursor.column = first;
  edge.column = last;
  selectRows(count.ids);
}

/** The cursor stays on its row, or takes the place of one that has gone. */
function followOrder() {
  if (order === count.ids) return;
  const index = indexOf(order[cursor.index]);
  order = count.ids;
  cursor.index = index >= 0 ? index : clamp(cursor.index, order.length);
  edge.index = cursor.index;
  const staying = index >= 0 ? [...selected].filter((id) => indexOf(id) >= 0) : [];
  selected = new Set([...staying, ...between(order, cursor.index, cursor.index)]);
}

onChange(followOrder);
