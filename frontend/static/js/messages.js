/** How a page tells what became of an action. */
import { ApiError, SIGNED_OUT } from "./api.js";
import { byId, dialog, element, openDialog } from "./dom.js";

/** @import { Clash } from "./api.js" */

const SHOWN_FOR_MS = 10_000;

const toast = byId("toast");
let hiding = 0;

/**
 * Shows what went wrong.
 * @param {string} message
 */
export function complain(message) {
  // An open dialog covers everything else.
  (openDialog() ?? document.body).append(toast);
  toast.textContent = message;
  toast.classList.remove("news");
  toast.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(withdrawComplaint, SHOWN_FOR_MS);
}

/**
 * Shows what an action did.
 * @param {string} message
 */
export function tell(message) {
  complain(message);
  toast.classList.add("news");
}

export const tellUnchanged = () => tell(document.body.dataset.unchanged ?? "");

export function withdrawComplaint() {
  toast.hidden = true;
}

/**
 * Shows an error, or asks the person to sign in again.
 * @param {Error} error
 * @param {object} [options]
 * @param {Element} [options.form] whose labels name the fields that are wrong
 * @param {() => unknown} [options.retry] for after signing in again
 */
export async function report(error, { form, retry } = {}) {
  if (!(error instanceof ApiError)) return complain(error.message);
  if (error.status === SIGNED_OUT) {
    if (await askToSignIn()) retry?.();
    return;
  }
  const faults = Object.entries(error.invalid).map(
    ([name, causes]) => labelOf(name, form) + flattened(causes),
  );
  complain([error.message, ...faults].join(" "));
}

/** @type {(causes: any) => string} */
const flattened = (causes) =>
  typeof causes === "string" ? causes : Object.values(causes).map(flattened).join(" ");

/** @type {(name: string, form?: Element) => string} */
function labelOf(name, form) {
  const field = form?.querySelector(`[name="${CSS.escape(name)}"]:not([type=hidden])`);
  const label =
    field?.getAttribute("aria-label") ?? field?.closest("label")?.firstChild?.textContent?.trim();
  return label ? `${label}: ` : "";
}

/**
 * Shows both versions of what clashed, and asks which is to stay.
 * @param {Clash[]} clashes
 * @returns {Promise<string>} "mine", "saved", or nothing to decide later
 */
export function askWhoseVersion(clashes) {
  const cell = (/** @type {string} */ text) => element("td", { class: "text" }, text);
  const rows = clashes.map(({ label, saved, yours }) =>
    element("tr", {}, element("th", { scope: "row" }, label), cell(saved), cell(yours)),
  );
  byId("clashes").replaceChildren(...rows);
  return ask("clash");
}

/**
 * Asks whether to go on with an action that would change something else that a person said.
 * @param {ApiError} question
 */
export async function askToGoOn(question) {
  byId("question-text").textContent = question.message;
  return (await ask("question")) === "yes";
}

/** @returns {Promise<boolean>} whether the person wants to try again, having signed in */
export const askToSignIn = async () => (await ask("signed-out")) === "retry";

/**
 * @param {string} id of a dialog
 * @returns {Promise<string>} the value of the button that closed it
 */
function ask(id) {
  const question = dialog(id);
  question.returnValue = "";
  question.showModal();
  return new Promise((resolve) =>
    question.addEventListener("close", () => resolve(question.returnValue), { once: true }),
  );
}
