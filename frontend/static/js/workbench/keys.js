/** Which command a key press asks for. */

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

/** @type {Record<string, string>} What the same keys give under a Chinese input method. */
const CHINESE_PUNCTUATION = { "【": "[", "】": "]", "，": ",", "。": ".", "、": "/", "？": "?" };

/**
 * @param {KeyboardEvent} event
 * @returns {string | null} null when the press belongs to a field, a dialog, an input method or the browser
 */
export function keyOf(event) {
  const target = /** @type {Element} */ (event.target);
  // Safari ends composing before the last key press arrives, and marks that one only by its key code.
  if (event.isComposing || event.keyCode === 229 || event.altKey) return null;
  if (
    target.closest("input, textarea, select, #thread") ||
    document.querySelector("dialog[open]")
  ) {
    return null;
  }
  if (event.key === "Enter" && (event.repeat || target.closest("button, a, summary"))) return null;
  const key =
    CHINESE_PUNCTUATION[event.key] ??
    (event.key.length === 1 ? event.key.toLowerCase() : event.key);
  if (key === "z" && event.shiftKey) return "y";
  return (event.ctrlKey || event.metaKey) && key !== "z" && key !== "y" ? null : key;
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
