/**
 * Draws a requirement's text, and turns places in it back into code points. Browsers count UTF-16
 * units.
 */
import { element } from "../dom.js";

/** @import { Mark, Span } from "./spans.js" */

/**
 * Draws a text with its marks.
 * Numbers and handles are drawn by CSS, so the holder's text is the requirement's and nothing else.
 * @param {HTMLElement} holder
 * @param {string} text
 * @param {Mark[]} marks
 */
export function drawText(holder, text, marks) {
  const characters = [...text];
  const pieces = [];
  let drawn = 0;
  for (const [index, { span, confidence }] of marks.entries()) {
    const name = characters.slice(...span).join("");
    const attributes = {
      class: confidence === undefined ? "labelled" : "suggested",
      "data-number": String(index + 1),
      "aria-current": "false",
    };
    pieces.push(characters.slice(drawn, span[0]).join(""), element("mark", attributes, name));
    drawn = span[1];
  }
  holder.replaceChildren(...pieces, characters.slice(drawn).join(""));
}

/**
 * Gives one span its outline and handles.
 * @param {HTMLElement} holder
 * @param {number} chosen
 */
export function drawChoice(holder, chosen) {
  const before = holder.querySelector("[aria-current=true]");
  const mark = holder.children.item(chosen);
  if (mark === before) return;
  before?.setAttribute("aria-current", "false");
  for (const old of holder.querySelectorAll(".handle")) old.remove();
  const handle = (/** @type {string} */ edge) =>
    element("span", { class: "handle", "data-edge": edge });
  mark?.setAttribute("aria-current", "true");
  mark?.prepend(handle("start"));
  mark?.append(handle("end"));
}

/**
 * Counts the code points of the holder's text before a place in the page.
 * A place before the holder counts as its start, and one after it as its end.
 * @param {HTMLElement} holder
 * @param {Node} node
 * @param {number} offset
 */
export function codePointsBefore(holder, node, offset) {
  const range = document.createRange();
  range.selectNodeContents(holder);
  const side = range.comparePoint(node, offset);
  if (side === 0) range.setEnd(node, offset);
  return side < 0 ? 0 : [...range.toString()].length;
}

/**
 * Gives the span that is selected in the holder, and clears the selection.
 * @param {HTMLElement} holder
 * @returns {Span | null}
 */
export function takeSelection(holder) {
  const selection = getSelection();
  if (!selection || selection.isCollapsed || !holder.contains(selection.anchorNode)) return null;
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  selection.removeAllRanges();
  return [
    codePointsBefore(holder, startContainer, startOffset),
    codePointsBefore(holder, endContainer, endOffset),
  ];
}

/**
 * @param {HTMLElement} holder
 * @param {PointerEvent} pointer
 */
export function offsetUnder(holder, { clientX, clientY }) {
  const caret = document.caretPositionFromPoint(clientX, clientY);
  if (!caret || !holder.contains(caret.offsetNode)) return null;
  return codePointsBefore(holder, caret.offsetNode, caret.offset);
}
