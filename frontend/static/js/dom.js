/** Small helpers for the scripts that drive a page. */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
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
 * Whether a key is a shortcut, and not meant for a field or a dialog.
 * @param {KeyboardEvent} event
 */
export function isForThePage({ target, isComposing }) {
  const isTyping =
    target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select");
  return !isTyping && !isComposing && !document.querySelector("dialog[open]");
}

/**
 * Shows the parts whose `data-when` names the state. All wording stays in the templates, where it is translated.
 * @param {HTMLElement} holder
 * @param {string} state
 */
export function showState(holder, state) {
  holder.dataset.state = state;
  for (const part of holder.querySelectorAll("[data-when]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-when") !== state);
  }
}
