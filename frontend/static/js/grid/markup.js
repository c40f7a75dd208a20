/** What the page's template gives the grid: its addresses, its columns and its wording. */
import { byId } from "../dom.js";

/**
 * @typedef {{value: string, label: string, hint?: string, words?: string}} Option
 * @typedef {{field: string, title: string, sheetTitle: string, isEditable: boolean, options: Option[], head: HTMLElement}} Column
 */

export const root = byId("grid");
export const urls = /** @type {Record<string, string>} */ (root.dataset);
export const canEdit = "canEdit" in root.dataset;

/** @type {Column[]} */
export const columns = within(root, "th[data-field]").map((head) => ({
  field: head.dataset.field ?? "",
  title: head.textContent?.trim() ?? "",
  sheetTitle: head.dataset.sheetTitle ?? "",
  isEditable: canEdit && "editable" in head.dataset,
  options: JSON.parse(head.dataset.options ?? "[]"),
  head,
}));

/** @type {(holder: ParentNode, selector: string) => HTMLElement[]} */
export function within(holder, selector) {
  return /** @type {HTMLElement[]} */ ([...holder.querySelectorAll(selector)]);
}

/** @type {(holder: ParentNode, selector: string) => HTMLElement} */
export const part = (holder, selector) => within(holder, selector)[0];

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id of a template */
export function copyOf(id) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId(id));
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}

/**
 * @param {string} name of a message in the template
 * @param {Record<string, string | number>} [values] for its {braces}
 */
export function say(name, values = {}) {
  const message = byId("grid-words").dataset[name] ?? "";
  return message.replace(/{(\w+)}/g, (_, key) => String(values[key]));
}

export const figure = new Intl.NumberFormat("en", { maximumFractionDigits: 2 }).format;

/** @type {(url: string, id: number) => string} The template writes such an address with the id 0. */
export const withId = (url, id) => url.replace(/\/0(?=\/[a-z]*$)/, `/${id}`);
