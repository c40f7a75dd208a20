/** Goes between a row's values and the text of its cells. */
import { count } from "./store.js";

/**
 * @import { Column, Option } from "./markup.js"
 * @import { Row } from "./store.js"
 */

const MOST_OFFERED = 50;

/** @param {string[]} path */
export const pathText = (path) => path.join(" > ");

/**
 * Makes typed text comparable. An input method may have left it in full-width letters.
 * @param {string} text
 */
const folded = (text) => text.normalize("NFKC").trim().toLowerCase();

/** @type {(row: Row, column: Column) => string} */
export function textOf(row, { field, options }) {
  const value = field === "complexity" ? row.rating : row[field];
  if (field === "modules") return pathText(value);
  return options.find((option) => option.value === value)?.label ?? String(value ?? "");
}

/**
 * Whether a row has DETs and RETs or FTRs, which then decide its complexity.
 * @param {Row} row
 */
export const isSized = (row) => row.dets !== null && row.refs !== null;

/**
 * @param {Column} column
 * @param {string} typed
 * @returns {Option[]} those that the text may stand for, an exact match first
 */
export function optionsFor(column, typed) {
  const text = folded(typed);
  if (column.field === "modules") {
    const paths = count.totals.modules.map(({ path }) => pathText(path));
    const found = paths.filter((path) => path && folded(path).includes(text));
    return found.slice(0, MOST_OFFERED).map((path) => ({ value: path, label: path }));
  }
  const wordsOf = (/** @type {Option} */ { label, words = "" }) =>
    [label, ...words.split("|")].map(folded);
  const exact = column.options.filter((option) => wordsOf(option).includes(text));
  const begun = column.options.filter((option) =>
    wordsOf(option).some((word) => word.startsWith(text)),
  );
  return [...new Set([...exact, ...begun])];
}

/**
 * Reads typed text as a value. It gives undefined if the column cannot hold the text.
 * @type {(column: Column, text: string) => unknown}
 */
export function parseCell(column, text) {
  const plain = folded(text);
  switch (column.field) {
    case "name":
      return text.trim() || undefined;
    case "modules":
      return text
        .split(/[>＞]/)
        .map((name) => name.trim())
        .filter(Boolean);
    case "dets":
    case "refs":
      if (plain === "") return null;
      return /^\d{1,4}$/.test(plain) ? Number(plain) : undefined;
  }
  if (plain === "") return column.field === "complexity" ? "" : undefined;
  return optionsFor(column, text)[0]?.value;
}
