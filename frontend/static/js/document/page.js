/** The addresses and words that the document's page gives its scripts, and how they fill it. */
import { byId, htmx } from "../dom.js";
import { noteCaret } from "../drafts.js";

export const pageData = /** @type {Record<string, string>} */ (byId("document").dataset);

/**
 * Replaces an element's content, and keeps what was typed in it.
 * @param {Element} holder
 * @param {string} html
 * @param {string} [select] the part of it to take
 */
export function fill(holder, html, select) {
  noteCaret();
  htmx.swap(holder, html, { swapStyle: "innerHTML", settleDelay: 0 }, { select });
}
