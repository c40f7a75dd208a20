/** Small helpers for the scripts that drive a page. */

export const { htmx } = /** @type {any} */ (window);

const TAKEN_BY_INPUT_METHOD = 229;

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(holder: ParentNode, selector: string) => HTMLElement[]} */
export const findAll = (holder, selector) =>
  /** @type {HTMLElement[]} */ ([...holder.querySelectorAll(selector)]);

/**
 * Finds an element that the markup always has.
 * @type {(holder: ParentNode, selector: string) => HTMLElement}
 */
export const findOne = (holder, selector) =>
  /** @type {HTMLElement} */ (holder.querySelector(selector));

/**
 * Finds an element that the markup always has around this one.
 * @type {(inner: Element, selector: string) => HTMLElement}
 */
export const findAround = (inner, selector) => /** @type {HTMLElement} */ (inner.closest(selector));

export const openDialog = () => document.querySelector("dialog[open]");

/**
 * Makes an element.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Listens on the document, so that the handler outlives a refresh of the content.
 * @param {string} type
 * @param {string} selector
 * @param {(target: HTMLElement, event: any) => void} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target instanceof Element && event.target.closest(selector);
    if (target instanceof HTMLElement) handle(target, event);
  });
}

/**
 * Whether a key belongs to an input method, such as the Enter that chooses characters.
 * Safari ends the composition before it reports that last key, and marks it only by its code.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === TAKEN_BY_INPUT_METHOD;

/**
 * Whether a key is a shortcut, and not meant for a field or a dialog.
 * @param {KeyboardEvent} event
 */
export function isForThePage(event) {
  const { target } = event;
  const isTyping =
    target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select");
  return !isTyping && !isComposing(event) && !openDialog();
}

/**
 * Shows the parts whose `data-when` names the state. All wording stays in the templates, where it
 * is translated.
 * @param {HTMLElement} holder
 * @param {string} state
 */
export function showState(holder, state) {
  holder.dataset.state = state;
  for (const part of holder.querySelectorAll("[data-when]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-when") !== state);
  }
}
