/** The addresses and words that the document's page gives its scripts, and how they fetch its pieces. */
import { ApiError, isSignInPage, SIGNED_OUT } from "../api.js";
import { byId } from "../dom.js";
import { noteCaret } from "../drafts.js";

/** @type {any} */
const { htmx } = window;

export const given = /** @type {Record<string, string>} */ (byId("document").dataset);

/**
 * @param {string} url
 * @param {Record<string, any>} query
 */
export async function fetchPiece(url, query) {
  const address = `${url}?${new URLSearchParams(query)}`;
  const response = await fetch(address, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (response && isSignInPage(response.url)) throw new ApiError(SIGNED_OUT, "", "GET");
  if (!response?.ok) {
    throw new ApiError(response?.status ?? 0, (await response?.text()) ?? "", "GET");
  }
  return response.text();
}

/**
 * @param {Element} holder
 * @param {string} html
 * @param {string} [select] the part of it to take
 */
export function fill(holder, html, select) {
  noteCaret();
  htmx.swap(holder, html, { swapStyle: "innerHTML", settleDelay: 0 }, { select });
}
