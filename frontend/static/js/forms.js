/**
 * How every form and button writes to the API, through htmx.
 *
 * It sends the `data-revision` on or around it. A PATCH leaves out the fields that are as they were
 * loaded. If the API has a question, the person is asked, and a yes sends the request again.
 *
 * After success the page goes to the form's `data-then`, which reloads the page if it is empty.
 * With none, the page refreshes, and shows the form's `data-reveal` or says its `data-tells`. These
 * attributes may name fields of the answer in {braces}. The event `written` carries each answer.
 * The event `saved-taken` says that the person gave way to a change that was made elsewhere.
 *
 * A post from an element with `data-previews` changes nothing, so the page stays as it is.
 * A request from one with `data-quiet` fails without a word.
 */
import { ApiError, csrfToken, FIRST_ERROR, isSignInPage, NO_ANSWER, SIGNED_OUT } from "./api.js";
import { byId, htmx, on } from "./dom.js";
import { discard, noteSending } from "./drafts.js";
import {
  fieldsIn,
  formKey,
  isChanged,
  revisionHolder,
  savesItself,
  unchangedNames,
} from "./fields.js";
import {
  askToGoOn,
  askWhoseVersion,
  complain,
  report,
  tell,
  tellUnchanged,
  withdrawComplaint,
} from "./messages.js";
import { refresh } from "./refresh.js";

/** @typedef {{source: HTMLElement, verb: string, path: string, values: FormData}} Sent */

/** The forms and buttons whose last write has not yet shown its result. */
const busy = new WeakSet();
/** @type {WeakMap<Element, FormData>} */
const toResend = new WeakMap();
let hasSaidSignedOut = false;

/** @type {(source: HTMLElement, verb: string) => boolean} */
const isWrite = (source, verb) => verb !== "get" && !("previews" in source.dataset);

/** @type {(template: string, body: string) => string} */
const filledIn = (template, body) =>
  template.replace(/{(\w+)}/g, (_, field) => JSON.parse(body)[field]);

/** @param {Sent} sent */
function resend({ source, verb, path, values }) {
  toResend.set(source, values);
  htmx.ajax(verb, path, { source });
}

/** @param {any} event */
function prepareRequest(event) {
  const { elt: source, verb, headers, formData } = event.detail;
  if (verb !== "get") headers["X-CSRFToken"] = csrfToken();
  if (toResend.has(source)) {
    event.detail.parameters = toResend.get(source);
    toResend.delete(source);
    return;
  }
  if (isTooLarge(formData)) {
    event.preventDefault();
    complain(document.body.dataset.tooLarge ?? "");
  }
  if (!isWrite(source, verb)) return;
  if (verb === "patch") {
    for (const name of unchangedNames(source)) formData.delete(name);
  }
  const revision = revisionHolder(source)?.dataset.revision;
  if (revision && !formData.has("revision")) formData.set("revision", revision);
}

/**
 * Checks here, since the server would hang up before the browser had read its reason.
 * @param {FormData} values
 */
function isTooLarge(values) {
  const files = [...values.values()].filter((value) => value instanceof File);
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  return bytes > Number(document.body.dataset.maxRequest);
}

/** @param {any} event */
function watchRequest({ detail: { xhr, requestConfig } }) {
  const { elt: source, verb, path, parameters } = requestConfig;
  const values = new FormData();
  for (const [name, value] of parameters.entries()) values.append(name, value);
  const sent = { source, verb, path, values };
  const settleDrafts = noteSending(source);
  if (isWrite(source, verb)) busy.add(source);

  // On the request itself, since a refresh may take its source out of the page before it ends.
  xhr.addEventListener("error", () => showFailure(sent, new ApiError(NO_ANSWER, "", verb)));
  xhr.addEventListener("load", () => {
    if (isSignInPage(xhr.responseURL)) return showFailure(sent, new ApiError(SIGNED_OUT, "", verb));
    if (xhr.status >= FIRST_ERROR)
      return showFailure(sent, new ApiError(xhr.status, xhr.responseText, verb));
    hasSaidSignedOut = false;
    if (verb !== "get") withdrawComplaint();
    if (!isWrite(source, verb)) return;
    settleDrafts();
    return showSuccess(source, xhr);
  });
}

/** @type {(source: HTMLElement, xhr: XMLHttpRequest) => Promise<void>} */
async function showSuccess(source, xhr) {
  const { then, reveal: secret, revealFor, tells } = source.dataset;
  const hasChanged = xhr.getResponseHeader("Dex-Changed") !== "false";
  if (hasChanged && then === "") return location.reload();
  if (hasChanged && then) return location.assign(filledIn(then, xhr.responseText));

  source.closest("dialog")?.close();
  await refresh(source);
  const isJson = xhr.getResponseHeader("Content-Type") === "application/json";
  if (isJson) {
    document.dispatchEvent(new CustomEvent("written", { detail: JSON.parse(xhr.responseText) }));
  }
  busy.delete(source);
  if (secret) showSecret(filledIn(secret, xhr.responseText), revealFor);
  if (tells) tell(filledIn(tells, xhr.responseText));
  else if (!hasChanged) tellUnchanged();
  if (savesItself(source)) sendWhatFollowed(source);
}

/**
 * Sends a form that saves itself again, if it was changed while it was busy.
 * @param {HTMLElement} form
 */
function sendWhatFollowed(form) {
  const fresh = [...document.forms].find((other) => formKey(other) === formKey(form));
  if (fresh && fresh !== form && fieldsIn(fresh).some(isChanged)) {
    fresh.dispatchEvent(new Event("change"));
  }
}

/** @type {(secret: string, owner?: string) => void} */
function showSecret(secret, owner = "") {
  const input = /** @type {HTMLInputElement} */ (byId("secret").querySelector("input"));
  input.value = secret.startsWith("/") ? location.origin + secret : secret;
  byId("secret-owner").textContent = owner;
  byId("secret").hidden = false;
  input.focus();
  input.select();
}

/** @type {(sent: Sent, error: ApiError) => Promise<void>} */
async function showFailure(sent, error) {
  const { source, verb } = sent;
  busy.delete(source);
  if ("quiet" in source.dataset) {
    if (error.status === SIGNED_OUT && !hasSaidSignedOut) report(error);
    hasSaidSignedOut ||= error.status === SIGNED_OUT;
    return;
  }
  if (error.isQuestion && (await askToGoOn(error))) {
    sent.values.set("anyway", "true");
    return resend(sent);
  }
  // A control that saves as it changes must not go on showing what was refused.
  if (savesItself(source)) fieldsIn(source).forEach(discard);
  if (error.isQuestion) return;
  if (error.clashes.length > 0) return settleClash(sent, error);
  const isUpload = sent.values.has("file");
  // With no answer it may have been done after all, which the page then shows.
  if (error.status === NO_ANSWER && isWrite(source, verb) && !isUpload) await refresh();
  await report(error, { form: source, retry: () => resend(sent) });
}

/** @type {(sent: Sent, error: ApiError) => Promise<void>} */
async function settleClash(sent, { clashes, revision }) {
  const { source, verb, values } = sent;
  const winner = await askWhoseVersion(clashes);
  if (winner === "mine") {
    values.set("revision", revision);
    return resend(sent);
  }
  if (winner !== "saved") return;

  const names = clashes.map(({ name }) => name.split(":").at(-1));
  const lost = fieldsIn(source).filter((field) => names.includes(field.name));
  lost.forEach(discard);
  // The other changes clash with nothing, so they are saved.
  if (lost.length > 0 && verb === "patch" && fieldsIn(source).some(isChanged)) {
    for (const field of lost) values.delete(field.name);
    return resend(sent);
  }
  fieldsIn(source).forEach(discard);
  source.closest("dialog")?.close();
  if (source.dataset.then === "") return location.reload();
  await refresh(source);
  document.dispatchEvent(new Event("saved-taken"));
}

/** @param {any} event */
function ignoreWhileBusy(event) {
  if (!busy.has(event.detail.elt)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

document.addEventListener("htmx:confirm", ignoreWhileBusy, { capture: true });
document.addEventListener("htmx:configRequest", prepareRequest);
document.addEventListener("htmx:beforeSend", watchRequest);
document.addEventListener("htmx:beforeSwap", (/** @type {any} */ { detail }) => {
  if (isSignInPage(detail.xhr.responseURL)) detail.shouldSwap = false;
});
// Signing in again in another tab has replaced the token that a plain form was loaded with.
on("submit", "form:has([name=csrfmiddlewaretoken])", (form) => {
  const input = /** @type {HTMLInputElement} */ (form.querySelector("[name=csrfmiddlewaretoken]"));
  input.value = csrfToken() || input.value;
});
