/**
 * Copies cells as a spreadsheet takes them, and pastes a spreadsheet's. The server reads what is
 * pasted.
 */
import { byId, dialog, element, inputById, on } from "../dom.js";
import { complain, report, tell } from "../messages.js";
import { editEach } from "./actions.js";
import { showAdded } from "./adding.js";
import { textOf } from "./cells.js";
import { input, isEditing } from "./editor.js";
import { canEdit, columns, figure, urls, wording } from "./markup.js";
import { selectedColumns, selectedCount, selectedIds, selectRows } from "./selection.js";
import { count, filters, indexOf, loadRows, onChange, shownRow } from "./store.js";
import { Declined, post } from "./writes.js";

/**
 * @import { Column } from "./markup.js"
 * @import { Row } from "./store.js"
 * @import { Body } from "./writes.js"
 * @typedef {object} Paste What the server makes of pasted text.
 * @property {Body[]} rows
 * @property {boolean} is_list
 * @property {number} size
 * @property {number} known
 * @property {string[]} warnings
 */

const ROWS_PREVIEWED = 50;
const PAUSE_BEFORE_READING_MS = 300;
const FORMULA = /^'*\s*[=+\-@＝＋－＠]/;

/** @type {Body[]} */
let previewed = [];
let reading = 0;

/**
 * Writes a cell so that a spreadsheet takes it as text, whatever it starts with.
 * @param {string} text
 */
function cellFor(text) {
  const guarded = FORMULA.test(text) ? `'${text}` : text;
  return guarded.includes('"') ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/** @type {(row: Row, chosen: Column[]) => string} */
const lineFor = (row, chosen) => chosen.map((column) => cellFor(textOf(row, column))).join("\t");

/** @param {ClipboardEvent} event */
function copy(event) {
  if (isEditing()) return;
  event.preventDefault();
  const rows = selectedIds().flatMap((id) => shownRow(id) ?? []);
  if (rows.length < selectedCount()) return complain(wording("stillLoading"));
  const chosen = selectedColumns();
  const lines = rows.map((row) => lineFor(row, chosen));
  const isEverything = rows.length === count.ids.length && chosen.length === columns.length;
  if (isEverything) lines.unshift(chosen.map((column) => column.sheetTitle).join("\t"));
  event.clipboardData?.setData("text/plain", lines.join("\r\n"));
  if (rows.length > 1) tell(wording("copied", { count: rows.length }));
}

/** Reads the selected rows ahead of a copy, which cannot wait for the server. */
function readSelection() {
  clearTimeout(reading);
  const missing = () => selectedIds().filter((id) => !shownRow(id));
  reading = setTimeout(() => loadRows(missing()).catch(report), PAUSE_BEFORE_READING_MS);
}

/** @type {(text: string, isOverCells: boolean) => Promise<void>} */
async function paste(text, isOverCells) {
  const ids = isOverCells ? selectedIds() : [];
  const column = selectedColumns()[0];
  if (ids.length > 0 && !column.isEditable) return complain(wording("workedOut"));
  try {
    /** @type {Paste} */
    const read = await post(urls.clipboard, {
      text,
      column: ids.length > 0 ? column.field : undefined,
    });
    if (read.is_list) preview(read);
    else await pasteOver(ids, read.rows);
  } catch (error) {
    if (!(error instanceof Declined)) report(/** @type {Error} */ (error));
  }
}

/**
 * Pastes over cells. One row fills the selection, and more run on below it.
 * @type {(selected: number[], rows: Body[]) => Promise<void>}
 */
async function pasteOver(selected, rows) {
  const top = indexOf(selected[0]);
  const fitsSelection = rows.length === 1 || rows.length === selected.length;
  const ids = fitsSelection ? selected : count.ids.slice(top, top + rows.length);
  if (ids.length > 1 && rows.length === 1 && rows[0].name) return complain(wording("oneName"));
  const beyond = rows.slice(ids.length);
  if (beyond.some((row) => !row.name || !row.kind)) {
    return complain(wording("tooMany", { count: beyond.length }));
  }
  const changes = ids.map((id, at) => ({ ...rows[at % rows.length], function: id }));
  const steps = await editEach([...changes, ...beyond]);
  if (!steps?.length) return;
  selectRows([...ids, ...steps.flatMap((step) => step.functions)]);
  tell(wording("pasted", { count: changes.length + beyond.length }));
}

/** @param {Paste} read */
function preview({ rows, size, known, warnings }) {
  const module = filters.module?.length ? { modules: filters.module } : {};
  previewed = rows.map((row) => ({ ...module, ...row }));
  byId("paste-summary").textContent = wording("listed", { count: rows.length, size: figure(size) });
  const notes = known > 0 ? [wording("known", { count: known }), ...warnings] : warnings;
  byId("paste-notes").replaceChildren(
    ...notes.map((note) => element("p", { class: "notice warn" }, note)),
  );
  byId("paste-rows").replaceChildren(...previewed.slice(0, ROWS_PREVIEWED).map(previewRow));
  dialog("paste").showModal();
}

/** @param {Body} changes */
function previewRow(changes) {
  const row = /** @type {any} */ ({ modules: [], rating: changes.complexity, ...changes });
  const shown = columns.filter((column) => column.isEditable);
  return element("tr", {}, ...shown.map((column) => element("td", {}, textOf(row, column))));
}

/** @param {ClipboardEvent} event */
const textIn = (event) => event.clipboardData?.getData("text/plain") ?? "";

onChange(readSelection);
input.addEventListener("copy", copy);
input.addEventListener("cut", copy);
input.addEventListener("paste", (event) => {
  if (isEditing()) return;
  event.preventDefault();
  if (canEdit && textIn(event)) paste(textIn(event), true);
});
on("paste", "#new-name", (_, event) => {
  const text = textIn(event);
  const names = text.split(/\r?\n/).filter((line) => line.trim());
  if (!text.includes("\t") && names.length < 2) return;
  event.preventDefault();
  // A column of bare names takes the type that is chosen beside the field.
  const typed = names.map((name) => `${name}\t${inputById("new-kind").value}`).join("\n");
  paste(text.includes("\t") ? text : typed, false);
});
on("submit", "#paste form", async () => {
  const rows = previewed;
  const steps = await editEach(rows);
  if (!steps?.length) return;
  await showAdded(steps);
  tell(wording("pasted", { count: rows.length }));
});
