/** What the page's template gives the grid: its addresses, its columns and its wording. */
import { byId, findAll } from "../dom.js";

/**
 * @typedef {{value: string, label: string, hint?: string, words?: string}} Option
 * @typedef {object} Column
 * @property {string} field
 * @property {string} title
 * @property {string} sheetTitle its title on the clipboard
 * @property {boolean} isEditable
 * @property {Option[]} options
 * @property {HTMLElement} head
 */

export const root = byId("grid");
export const urls = /** @type {Record<string, string>} */ (root.dataset);
export const canEdit = "canEdit" in root.dataset;

/** @type {Column[]} */
export const columns = findAll(root, "th[data-field]").map((head) => ({
  field: head.dataset.field ?? "",
  title: head.textContent?.trim() ?? "",
  sheetTitle: head.dataset.sheetTitle ?? "",
  isEditable: canEdit && "editable" in head.dataset,
  options: JSON.parse(head.dataset.options ?? "[]"),
  head,
}));

/** @param {string} id of a template */
export function copyOf(id) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId(id));
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}

/**
 * Gives one of the page's messages, in the reader's language.
 * @param {string} name of a message in the template
 * @param {Record<string, string | number>} [values] for its {braces}
 */
export function wording(name, values = {}) {
  const message = byId("grid-words").dataset[name] ?? "";
  return message.replace(/{(\w+)}/g, (_, key) => String(values[key]));
}

export const figure = new Intl.NumberFormat("en", { maximumFractionDigits: 2 }).format;

/** Whether the tree and the panel cover the rows, as the style sheets have it on a phone. */
export const isNarrow = () => matchMedia("(max-width: 800px)").matches;
