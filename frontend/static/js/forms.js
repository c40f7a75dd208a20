/**
 * How every form and button writes to the API, through htmx.
 *
 * It sends the `data-revision` on or around it. A PATCH, or a form with `data-sends-changes`, leaves out the fields
 * that are as they were loaded. After success the page goes to its `data-then`, or else refreshes and shows its
 * `data-reveal` or says its `data-tells`. These attributes may name fields of the answer in {braces}.
 * A post from an element with `data-previews` changes nothing, so the page stays as it is.
 * If the API has a question, the person is asked, and a yes sends it again. The event `written` carries each answer.
 */
import { ApiError, csrfToken, isSignInPage, SIGNED_OUT } from "./api.js";
import { byId, on } from "./dom.js";
import { discard, sending } from "./drafts.js";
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
  withdrawComplaint,
} from "./messages.js";
import { refresh } from "./refresh.js";

/** @typedef {{source: HTMLElement, verb: string, path: string, values: FormData}} Sent */

/** @type {any} */
const { htmx } = window;

/** Those whose last write has not yet shown its result. */
const busy = new WeakSet();
/** @type {WeakMap<Element, FormData>} */
const toResend = new WeakMap();
let hasSaidSignedOut = false;

/** @type {(source: HTMLElement, verb: string) => boolean} */
const isWrite = (source, verb) => verb !== "get" && !("previews" in source.dataset);

/** @type {(source: HTMLElement, verb: string) => boolean} */
const sendsChanges = (source, verb) => verb === "patch" || "sendsChanges" in source.dataset;

/** @type {(template: string, body: string) => string} */
const filled = (template, body) =>
  template.replace(/{(\w+)}/g, (_, field) => JSON.parse(body)[field]);

/** @param {Sent} sent */
function resend({ source, verb, path, values }) {
  toResend.set(source, values);
  htmx.ajax(verb, path, { source });
}

/** @param {any} event */
function prepare(event) {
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
  if (sendsChanges(source, verb)) {
    for (const name of unchangedNames(source)) formData.delete(name);
  }
  const revision = revisionHolder(source)?.dataset.revision;
  if (revision && !formData.has("revision")) formData.set("revision", revision);
}

/** @param {FormData} values The server would hang up before the browser had read its reason. */
function isTooLarge(values) {
  const files = [...values.values()].filter((value) => value instanceof File);
  return files.reduce((sum, file) => sum + file.size, 0) > Number(document.body.dataset.maxRequest);
}

/** @param {any} event */
function follow({ detail: { xhr, requestConfig } }) {
  const { elt: source, verb, path, parameters } = requestConfig;
  const values = new FormData();
  for (const [name, value] of parameters.entries()) values.append(name, value);
  const sent = { source, verb, path, values };
  const settleDrafts = sending(source);
  if (isWrite(source, verb)) busy.add(source);

  // On the request itself, since a refresh may take its source out of the page before it ends.
  xhr.addEventListener("error", () => fail(sent, new ApiError(0, "", verb)));
  xhr.addEventListener("load", () => {
    if (isSignInPage(xhr.responseURL)) return fail(sent, new ApiError(SIGNED_OUT, "", verb));
    if (xhr.status >= 400) return fail(sent, new ApiError(xhr.status, xhr.responseText, verb));
    hasSaidSignedOut = false;
    if (verb !== "get") withdrawComplaint();
    if (!isWrite(source, verb)) return;
    settleDrafts();
    return succeed(source, xhr);
  });
}

/** @type {(source: HTMLElement, xhr: XMLHttpRequest) => Promise<void>} */
async function succeed(source, xhr) {
  const { then, reveal: secret, revealFor, tells } = source.dataset;
  const hasChanged = xhr.getResponseHeader("Dex-Changed") !== "false";
  if (hasChanged && then === "") return location.reload();
  if (hasChanged && then) return location.assign(filled(then, xhr.responseText));

  source.closest("dialog")?.close();
  await refresh(source);
  const isJson = xhr.getResponseHeader("Content-Type") === "application/json";
  if (isJson) {
    document.dispatchEvent(new CustomEvent("written", { detail: JSON.parse(xhr.responseText) }));
  }
  busy.delete(source);
  if (secret) reveal(filled(secret, xhr.responseText), revealFor);
  if (tells) tell(filled(tells, xhr.responseText));
  else if (!hasChanged) tell(document.body.dataset.unchanged ?? "");
  if (savesItself(source)) sendWhatFollowed(source);
}

/** @param {HTMLElement} form One that saves itself, and may have been changed again while it was busy. */
function sendWhatFollowed(form) {
  const fresh = [...document.forms].find((each) => formKey(each) === formKey(form));
  if (fresh && fresh !== form && fieldsIn(fresh).some(isChanged)) {
    fresh.dispatchEvent(new Event("change"));
  }
}

/** @type {(secret: string, owner?: string) => void} */
function reveal(secret, owner = "") {
  const input = /** @type {HTMLInputElement} */ (byId("secret").querySelector("input"));
  input.value = secret.startsWith("/") ? location.origin + secret : secret;
  byId("secret-owner").textContent = owner;
  byId("secret").hidden = false;
  input.focus();
  input.select();
}

/** @type {(sent: Sent, error: ApiError) => Promise<void>} */
async function fail(sent, error) {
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
  // With no answer it may have been done after all, which the page then shows.
  if (error.status === 0 && isWrite(source, verb) && !sent.values.has("file")) await refresh();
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
  if (lost.length > 0 && sendsChanges(source, verb) && fieldsIn(source).some(isChanged)) {
    for (const field of lost) values.delete(field.name);
    return resend(sent);
  }
  fieldsIn(source).forEach(discard);
  source.closest("dialog")?.close();
  if (source.dataset.then === "") location.reload();
  else await refresh(source);
}

/** @param {any} event */
function ignoreWhileBusy(event) {
  if (!busy.has(event.detail.elt)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

document.addEventListener("htmx:confirm", ignoreWhileBusy, { capture: true });
document.addEventListener("htmx:configRequest", prepare);
document.addEventListener("htmx:beforeSend", follow);
document.addEventListener("htmx:beforeSwap", (/** @type {any} */ { detail }) => {
  if (isSignInPage(detail.xhr.responseURL)) detail.shouldSwap = false;
});
on("submit", "form:has([name=csrfmiddlewaretoken])", (form) => {
  const input = /** @type {HTMLInputElement} */ (form.querySelector("[name=csrfmiddlewaretoken]"));
  input.value = csrfToken() || input.value;
});
