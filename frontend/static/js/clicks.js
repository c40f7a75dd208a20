/**
 * One click does one thing: by the second, the button may be its opposite, or another row may lie
 * under the pointer.
 */

// A button with `data-repeats`, such as Undo, is meant to be pressed again and again.
const BUTTON = "button:not([data-repeats])";

let beganOnButton = false;

/** @param {Event} event */
const isOnButton = ({ target }) => target instanceof Element && target.closest(BUTTON) !== null;

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event Its `detail` counts the clicks of a burst. */
function ignoreLaterClicks(event) {
  if (event.detail === 1) beganOnButton = isOnButton(event);
  else if (event.detail > 1 && beganOnButton) ignore(event);
}

/** @param {KeyboardEvent} event */
function ignoreHeldEnter(event) {
  if (event.repeat && event.key === "Enter" && isOnButton(event)) ignore(event);
}

window.addEventListener("mousedown", ignoreLaterClicks, { capture: true });
window.addEventListener("click", ignoreLaterClicks, { capture: true });
window.addEventListener("keydown", ignoreHeldEnter, { capture: true });
