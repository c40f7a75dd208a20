/**
 * Keeps what was typed or ticked until it is sent or cancelled: across a refresh of the content,
 * and across a reload or a change of language in the same tab.
 */
import { on } from "./dom.js";
import {
  fieldKey,
  fieldsIn,
  isChanged,
  isField,
  loadedValue,
  revisionHolder,
  savesItself,
  setValue,
  valueOf,
} from "./fields.js";
import { tell } from "./messages.js";

/**
 * @import { Field } from "./fields.js"
 * @typedef {{value: string, revision?: string, isFleeting?: boolean}} Draft
 *   `revision` is the one that it started from. A fleeting draft does not outlast a reload.
 */

const STORED_AS = "dex-drafts";
const { user, restored = "" } = document.body.dataset;

/** @type {Map<string, Draft>} */
let drafts = new Map();
/** @type {{key: string, start: number | null, end: number | null} | null} */
let caret = null;

/**
 * Keeps what a field holds, if that is not what it was loaded with.
 * @param {Field} field
 */
export function noteDraft(field) {
  const key = fieldKey(field);
  if (!isChanged(field)) {
    drafts.delete(key);
    return;
  }
  const revision = field.form ? revisionHolder(field)?.dataset.revision : undefined;
  drafts.set(key, { value: valueOf(field), revision, isFleeting: savesItself(field.form) });
}

/**
 * Gives a field back the value that it was loaded with.
 * @param {Field} field
 */
export function discard(field) {
  drafts.delete(fieldKey(field));
  setValue(field, loadedValue(field));
}

/**
 * Notes what a form holds as it is sent.
 * @param {Element} form
 * @returns {() => void} drops the drafts that were sent. Call it once they are saved.
 */
export function noteSending(form) {
  const sent = new Map(fieldsIn(form).map((field) => [fieldKey(field), valueOf(field)]));
  return () => {
    for (const key of sent.keys()) drafts.delete(key);
    for (const field of fieldsIn(document)) {
      const sentValue = sent.get(fieldKey(field));
      if (sentValue === undefined) continue;
      sent.delete(fieldKey(field));
      keepWhatFollowed(field, sentValue);
    }
  };
}

/**
 * Keeps what was typed into a field while it was being saved.
 * @param {Field} field
 * @param {string} sentValue
 */
function keepWhatFollowed(field, sentValue) {
  // A field that began empty adds something, such as a comment, and what follows is the next one.
  const isAdding = field.form?.hasAttribute("hx-post") && loadedValue(field) === "";
  if (isAdding && field.value.startsWith(sentValue)) {
    field.value = field.value.slice(sentValue.length);
    noteDraft(field);
  } else if (valueOf(field) !== sentValue) {
    drafts.set(fieldKey(field), { value: valueOf(field), isFleeting: savesItself(field.form) });
  }
}

/** Notes which field has the caret. Call it before content is replaced. */
export function noteCaret() {
  const field = document.activeElement;
  caret = null;
  if (!isField(field)) return;
  const { selectionStart, selectionEnd } = /** @type {HTMLInputElement} */ (field);
  caret = { key: fieldKey(field), start: selectionStart ?? null, end: selectionEnd ?? null };
}

/**
 * Puts the drafts and the caret back into fresh content.
 * @returns {boolean} whether any draft found its field
 */
function restore() {
  if (drafts.size === 0 && !caret) return false;
  let hasFound = false;
  for (const field of fieldsIn(document)) {
    const key = fieldKey(field);
    const draft = drafts.get(key);
    if (draft && valueOf(field) !== draft.value) {
      restoreDraft(field, draft);
      hasFound = true;
    }
    if (key === caret?.key && document.activeElement === document.body) {
      field.focus({ preventScroll: true });
      const input = /** @type {HTMLInputElement} */ (field);
      if (caret.start !== null) input.setSelectionRange(caret.start, caret.end);
    }
  }
  caret = null;
  return hasFound;
}

/** @type {(field: Field, draft: Draft) => void} */
function restoreDraft(field, { value, revision }) {
  setValue(field, value);
  field.closest("details")?.setAttribute("open", "");
  // The page is newer than what was typed, which must still clash with any change made in between.
  const holder = revisionHolder(field);
  if (holder && revision) holder.dataset.revision = revision;
}

function restoreAfterReload() {
  const stored = JSON.parse(sessionStorage.getItem(STORED_AS) ?? "null");
  if (stored?.user !== user || stored.address !== location.href) return;
  drafts = new Map(stored.drafts);
  if (restore()) tell(restored);
}

function storeForReload() {
  const lasting = [...drafts].filter(([, draft]) => !draft.isFleeting);
  sessionStorage.setItem(
    STORED_AS,
    JSON.stringify({ user, address: location.href, drafts: lasting }),
  );
}

/** @param {Event} event */
function noteEdit({ target }) {
  if (isField(target)) noteDraft(target);
}

document.addEventListener("input", noteEdit, { capture: true });
document.addEventListener("change", noteEdit, { capture: true });
on("reset", "form", (form) => fieldsIn(form).forEach(discard));
document.addEventListener("htmx:beforeSwap", noteCaret);
document.addEventListener("htmx:afterSwap", restore);
// The sign-in page leaves them alone, so they also outlast a reload after the session has ended.
if (user) {
  restoreAfterReload();
  window.addEventListener("pagehide", storeForReload);
}
