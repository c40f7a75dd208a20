/**
 * The fields of the forms that write, and what has been changed in them.
 * @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field
 */

const VERBS = ["hx-post", "hx-put", "hx-patch"];
const WRITING_FORM = `form:is(${VERBS.map((verb) => `[${verb}]`)})`;
const CONTROL =
  ":is(input, textarea, select):not([type=hidden], [type=file], [type=password], [readonly])";
// A preview's controls are set by the server's answer. `data-kept` marks a field that stands in no
// form.
const FIELD = `${WRITING_FORM} ${CONTROL}[name]:not([data-previews] *), [data-kept]`;

/** @param {ParentNode} holder */
export const fieldsIn = (holder) => /** @type {Field[]} */ ([...holder.querySelectorAll(FIELD)]);

/**
 * @param {unknown} target
 * @returns {target is Field}
 */
export const isField = (target) => target instanceof Element && target.matches(FIELD);

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
const isBox = (field) => field.type === "checkbox" || field.type === "radio";

/** @param {Field} field */
export const valueOf = (field) => (isBox(field) ? String(field.checked) : field.value);

/** @type {(field: Field, value: string) => void} */
export function setValue(field, value) {
  if (isBox(field)) field.checked = value === "true";
  else field.value = value;
}

/**
 * The value that the server gave a field.
 * @param {Field} field
 */
export function loadedValue(field) {
  if (isBox(field)) return String(field.defaultChecked);
  if (!(field instanceof HTMLSelectElement)) return field.defaultValue;
  const options = [...field.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

/** @param {Field} field */
export const isChanged = (field) => valueOf(field) !== loadedValue(field);

/**
 * Whether a form is sent as soon as it changes.
 * @param {Element | null} form
 */
export const savesItself = (form) => form?.getAttribute("hx-trigger") === "change";

/**
 * Names a form by what it writes to, so that it is known again in a fresh copy of the page,
 * wherever it has moved.
 * @param {Element} form
 */
export function formKey(form) {
  const hidden = /** @type {HTMLInputElement[]} */ ([
    ...form.querySelectorAll("[type=hidden]:not([data-speaks-for-box])"),
  ]);
  const subjects = hidden.map(({ name, value }) => [name, value]);
  return JSON.stringify([
    VERBS.map((verb) => form.getAttribute(verb)),
    form.getAttribute("hx-trigger"),
    subjects,
  ]);
}

/**
 * Names a field, so that it is known again in a fresh copy of the page.
 * @param {Field} field
 */
export function fieldKey(field) {
  if (!field.form) return field.id;
  const namesakes = [...field.form.querySelectorAll(`[name="${CSS.escape(field.name)}"]`)];
  return `${formKey(field.form)} ${field.name} ${namesakes.indexOf(field)}`;
}

/**
 * The element whose `data-revision` says which version of its subject the page shows.
 * @param {Element} part
 * @returns {HTMLElement | null}
 */
export const revisionHolder = (part) => part.closest("[data-revision]");

/**
 * The names that need not be sent. The fields in a `data-together` are all sent if one has changed.
 * @param {Element} form
 */
export function unchangedNames(form) {
  const names = new Set(fieldsIn(form).map((field) => field.name));
  for (const changed of fieldsIn(form).filter(isChanged)) {
    const group = changed.closest("[data-together]");
    for (const field of group ? fieldsIn(group) : [changed]) names.delete(field.name);
  }
  return names;
}
