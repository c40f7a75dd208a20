/**
 * The words that are selected, as code points of their passage's text, and the tools that float
 * under them.
 */
import { byId, findAll, on } from "../dom.js";
import { codePointsBefore } from "../workbench/text.js";
import { sheet } from "./parts.js";
import { makeCurrent } from "./place.js";

/**
 * @import { Span } from "../workbench/spans.js"
 * @typedef {{passage: HTMLElement, span: Span, text: string}} Words
 */

const TOOLS_GAP_PX = 8;

const tools = document.getElementById("word-tools");
let isDragging = false;

/** @param {ParentNode} holder */
const piecesIn = (holder) => findAll(holder, "[data-start]");

/** @returns {Words | null} Of a selection over several passages, what lies in the first. */
export function selectedWords() {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  /** @type {Words | null} */
  let words = null;
  for (const piece of piecesIn(sheet).filter((piece) => range.intersectsNode(piece))) {
    const start = codePointsBefore(piece, range.startContainer, range.startOffset);
    const end = codePointsBefore(piece, range.endContainer, range.endOffset);
    const text = [...(piece.textContent ?? "")].slice(start, end).join("");
    const passage = /** @type {HTMLElement} */ (piece.closest(".passage"));
    const offset = Number(piece.dataset.start);
    if (!text.trim()) continue;
    words ??= { passage, span: [offset + start, offset + end], text };
    if (passage !== words.passage) break;
    words.span = [Math.min(words.span[0], offset + start), Math.max(words.span[1], offset + end)];
  }
  return words;
}

export const clearSelection = () => getSelection()?.removeAllRanges();

/** @type {(words: Words, style: string) => boolean} */
const isExactly = ({ passage, span }, style) =>
  passage.querySelector(`.${style}[data-span="[${span.join(", ")}]"]`) !== null;

function showTools() {
  if (!tools) return;
  const words = isDragging ? null : selectedWords();
  tools.hidden = !words?.passage.matches("[data-scope=in]");
  if (!words || tools.hidden) return;
  makeCurrent(words.passage);
  const isLabelled = isExactly(words, "labelled");
  const isMarked = isLabelled || isExactly(words, "suggested");
  tools.querySelector("[data-command=label]")?.toggleAttribute("hidden", isLabelled);
  tools.querySelector("[data-command=unlabel]")?.toggleAttribute("hidden", !isMarked);
  floatUnderSelection(tools, words.passage);
}

/** @type {(toolbar: HTMLElement, passage: HTMLElement) => void} */
function floatUnderSelection(toolbar, passage) {
  const box = /** @type {Selection} */ (getSelection()).getRangeAt(0).getBoundingClientRect();
  const frame = byId("document").getBoundingClientRect();
  const lowest = innerHeight - toolbar.offsetHeight - 2 * TOOLS_GAP_PX;
  const bottom = Math.min(box.bottom, passage.getBoundingClientRect().bottom, lowest);
  const left = Math.min(box.left - frame.left, frame.width - toolbar.offsetWidth);
  toolbar.style.translate = `${Math.max(left, 0)}px ${bottom - frame.top + TOOLS_GAP_PX}px`;
}

/**
 * Turns an offset in code points into a text node and an offset in it.
 * @param {HTMLElement} piece
 * @param {number} offset in the passage's text
 * @returns {[Node, number]}
 */
function pointIn(piece, offset) {
  let left = Math.max(offset - Number(piece.dataset.start), 0);
  const walker = document.createTreeWalker(piece, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const characters = [...(walker.currentNode.textContent ?? "")];
    if (left <= characters.length) {
      return [walker.currentNode, characters.slice(0, left).join("").length];
    }
    left -= characters.length;
  }
  return [piece, piece.childNodes.length];
}

/** @param {Element | null} resting a function in the margin, whose words light up */
function lightUp(resting) {
  const [start, end] = JSON.parse(resting?.getAttribute("data-quotes") || "[0, 0]");
  const passage = resting?.closest(".passage");
  const ranges = (passage ? piecesIn(passage) : []).map((piece) => {
    const range = new Range();
    range.setStart(...pointIn(piece, start));
    range.setEnd(...pointIn(piece, end));
    return range;
  });
  CSS.highlights?.set("quoted", new Highlight(...ranges));
}

document.addEventListener("selectionchange", showTools);
sheet.addEventListener("filled", showTools);
sheet.addEventListener("mousedown", ({ button }) => (isDragging = button === 0));
document.addEventListener("dragend", () => (isDragging = false));
document.addEventListener("mouseup", () => {
  isDragging = false;
  showTools();
});
on("click", "#sheet mark", (mark) => {
  if (getSelection()?.isCollapsed) getSelection()?.selectAllChildren(mark);
});
// Pressing a tool must not take the selection away from it.
on("mousedown", "#word-tools, #tools button", (_, event) => event.preventDefault());
for (const type of ["pointerover", "focusin"]) {
  on(type, "#sheet", (_, event) => lightUp(event.target.closest(".function")));
}
