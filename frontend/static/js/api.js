/** Calls to the API, and how their failures are shown. */
import { byId } from "./dom.js";

export class ApiError extends Error {
  /**
   * @param {number} status 0 when the server did not answer
   * @param {string} body
   */
  constructor(status, body) {
    super(messageIn(body));
    this.status = status;
  }
}

/** @param {string} body */
function messageIn(body) {
  try {
    const { message, invalid } = JSON.parse(body).error;
    return [message, ...Object.values(invalid).flatMap((each) => Object.values(each))].join(" ");
  } catch {
    return document.body.dataset.offline;
  }
}

/**
 * @param {string} method
 * @param {string} url
 * @param {object} [body]
 * @returns {Promise<any>} null for "no content"
 */
export async function call(method, url, body) {
  const headers = { "Content-Type": "application/json", ...JSON.parse(document.body.getAttribute("hx-headers") ?? "{}") };
  const request = { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(60_000) };
  const response = await fetch(url, request).catch(() => null);
  if (!response?.ok) throw new ApiError(response?.status ?? 0, (await response?.text()) ?? "");
  return response.status === 204 ? null : response.json();
}

const toast = byId("toast");
let hiding = 0;

/** @param {string} message */
export function complain(message) {
  // An open dialog covers everything else.
  (document.querySelector("dialog[open]") ?? document.body).append(toast);
  toast.textContent = message;
  toast.classList.remove("news");
  toast.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(withdrawComplaint, 10_000);
}

/** @param {string} message What an action did, or that it did nothing. */
export function tell(message) {
  complain(message);
  toast.classList.add("news");
}

export function withdrawComplaint() {
  toast.hidden = true;
}
