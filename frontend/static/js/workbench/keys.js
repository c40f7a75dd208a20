/** Which command a key press asks for. */
import { isComposing, openDialog } from "../dom.js";

/** @type {Record<string, string>} */
const BY_KEY = {
  Enter: "finish",
  ArrowLeft: "previousSpan",
  ArrowRight: "nextSpan",
  Delete: "remove",
  Backspace: "remove",
  n: "noDf",
  j: "skip",
  k: "back",
  a: "accept",
  x: "remove",
  s: "newSpan",
  b: "moveStart",
  e: "moveEnd",
  l: "labelAll",
  r: "rejectAll",
  z: "undo",
  y: "redo",
  c: "comment",
  "[": "startLeft",
  "]": "startRight",
  ",": "endLeft",
  ".": "endRight",
  "/": "search",
  "?": "help",
};

/**
 * What the same keys give under a Chinese input method.
 * @type {Record<string, string>}
 */
const CHINESE_PUNCTUATION = { "【": "[", "】": "]", "，": ",", "。": ".", "、": "/", "？": "?" };

/**
 * Names a key as the commands know it: in lower case, and with Shift+Z as Y.
 * @param {KeyboardEvent} event
 * @returns {string | null} null when the press belongs to a field, a dialog, an input method or the
 *   browser
 */
export function keyOf(event) {
  const target = /** @type {Element} */ (event.target);
  if (isComposing(event) || event.altKey || openDialog()) return null;
  if (target.closest("input, textarea, select, #thread")) return null;
  if (event.key === "Enter" && (event.repeat || target.closest("button, a, summary"))) return null;

  const typed = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const key = CHINESE_PUNCTUATION[typed] ?? typed;
  if (key === "z" && event.shiftKey) return "y";
  const isTheBrowsers = (event.ctrlKey || event.metaKey) && key !== "z" && key !== "y";
  return isTheBrowsers ? null : key;
}

/**
 * Puts into a field a key that was pressed while the field was still on its way.
 * @param {HTMLInputElement} field
 * @param {KeyboardEvent} event
 */
export function typeInto(field, { key }) {
  if (key === "Enter") return field.form?.requestSubmit();
  if (key === "Backspace") field.value = [...field.value].slice(0, -1).join("");
  else if ([...key].length === 1) field.value += key;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @type {(key: string) => string | undefined} */
export const commandFor = (key) => BY_KEY[key];
