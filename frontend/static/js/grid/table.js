/** Draws the rows that are in view, and no others. */
import { byId, findAll, findOne } from "../dom.js";
import { report } from "../messages.js";
import { isSized, pathText, textOf } from "./cells.js";
import { columns, copyOf, figure, wording } from "./markup.js";
import { currentId, cursor, isSelected, selectedColumns, selectedCount } from "./selection.js";
import { count, loadRows, onChange, shownRow } from "./store.js";

/**
 * @import { Column } from "./markup.js"
 * @import { Row } from "./store.js"
 */

const SPARE_ROWS = 6;
const ROWS_READ_TOGETHER = 40;
const PAUSE_BEFORE_READING_MS = 30;

export const scroller = byId("grid-scroller");
const table = byId("grid-table");
const body = byId("grid-rows");
let reading = 0;

// The head is as tall as a row.
const rowHeight = () => columns[0].head.getBoundingClientRect().height;
export const rowsPerScreen = () => Math.max(1, Math.floor(scroller.clientHeight / rowHeight()) - 1);

/** The index of the first row to draw, and that after the last. */
function shownRange() {
  const top = Math.floor(scroller.scrollTop / rowHeight());
  const last = Math.min(count.ids.length, top + rowsPerScreen() + SPARE_ROWS);
  return [Math.min(last, Math.max(0, top - SPARE_ROWS)), last];
}

export const shownIds = () => count.ids.slice(...shownRange());

/** @param {{index: number, column: number}} cell */
export function boxOf({ index, column }) {
  const { offsetLeft: left, offsetWidth: width } = columns[column].head;
  const height = rowHeight();
  return { top: (index + 1) * height, left, width, height };
}

/** @param {{index: number, column: number}} cell */
export function scrollToCell(cell) {
  const { top, left, width, height } = boxOf(cell);
  const { scrollTop, scrollLeft, clientHeight, clientWidth } = scroller;
  // The head stays in view, and covers one row's height.
  scroller.scrollTop = Math.min(top - height, Math.max(scrollTop, top + height - clientHeight));
  if (cell.column === 0) scroller.scrollLeft = 0;
  else scroller.scrollLeft = Math.min(left, Math.max(scrollLeft, left + width - clientWidth));
}

/** @param {{index: number, column: number}} cell */
export function centreCell(cell) {
  scroller.scrollTop = boxOf(cell).top - scroller.clientHeight / 2;
}

function draw() {
  const [first, last] = shownRange();
  const height = rowHeight();
  while (body.children.length < last - first) body.append(copyOf("grid-row"));
  while (body.children.length > last - first) body.lastElementChild?.remove();
  byId("grid-above").style.height = `${first * height}px`;
  byId("grid-below").style.height = `${(count.ids.length - last) * height}px`;
  table.setAttribute("aria-rowcount", String(count.ids.length + 1));
  findAll(body, "tr").forEach((line, at) => drawRow(line, first + at));

  clearTimeout(reading);
  reading = setTimeout(() => readAround(first, last), PAUSE_BEFORE_READING_MS);
}

/** @type {(first: number, last: number) => void} */
function readAround(first, last) {
  const from = Math.floor(first / ROWS_READ_TOGETHER) * ROWS_READ_TOGETHER;
  const to = Math.ceil(last / ROWS_READ_TOGETHER) * ROWS_READ_TOGETHER;
  loadRows(count.ids.slice(from, to)).catch(report);
}

/** @type {(line: HTMLElement, index: number) => void} */
function drawRow(line, index) {
  const id = count.ids[index];
  const row = shownRow(id);
  const above = shownRow(count.ids[index - 1]);
  line.dataset.index = String(index);
  // It counts from 1, and the head is a row too.
  line.setAttribute("aria-rowindex", String(index + 2));
  line.setAttribute("aria-selected", String(isSelected(id)));
  line.classList.toggle("file", row?.is_file === true);
  line.classList.toggle("open", row?.is_waiting === true);
  line.classList.toggle("unchanged", row?.change === "unchanged");
  const opensModule = row && above && pathText(row.modules) !== pathText(above.modules);
  line.classList.toggle("opens-module", Boolean(opensModule));
  findOne(line, ".ordinal").textContent = String(index + 1);
  drawMarks(line, row);

  const chosen = selectedColumns();
  const isRange = selectedCount() > 1 || chosen.length > 1;
  findAll(line, "[data-column]").forEach((cell, at) => {
    const column = columns[at];
    cell.classList.toggle("current", id === currentId() && at === cursor.column);
    cell.classList.toggle("selected", isRange && isSelected(id) && chosen.includes(column));
    drawCell(cell, row, column);
  });
}

/** @type {(line: HTMLElement, row: Row | undefined) => void} */
function drawMarks(line, row) {
  const state = findOne(line, ".state");
  const isConfirmed = row?.verdict === "confirmed";
  state.hidden = !(row?.is_waiting || isConfirmed);
  state.title = wording(isConfirmed ? "confirmed" : "open");
  state.setAttribute("aria-label", state.title);
  const flag = findOne(line, ".flag");
  flag.hidden = !row?.findings.length;
  flag.title = row?.findings.join("\n") ?? "";
}

/** @type {(cell: HTMLElement, row: Row | undefined, column: Column) => void} */
function drawCell(cell, row, column) {
  const shown = findOne(cell, ".value");
  const text = row ? textOf(row, column) : "";
  shown.textContent = text;
  shown.title = text;
  if (!row) return;
  const { field } = column;
  shown.dataset.value = field === "modules" ? "" : (row[field] ?? "");
  if (field === "modules") shown.textContent = row.modules.at(-1) ?? "";
  if (field === "points" || field === "priced") shown.textContent = figure(row[field]);
  if (field === "complexity") {
    const isAssumed = !row.complexity && !isSized(row);
    shown.classList.toggle("assumed", isAssumed);
    if (isAssumed) shown.title = wording("assumed");
  }
}

onChange(draw);
scroller.addEventListener("scroll", draw);
new ResizeObserver(draw).observe(scroller);
