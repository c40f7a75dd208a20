/**
 * Undoes changes of labels and scope, the latest first. Steps on functions have a line of their
 * own, in steps.js.
 */
import { call } from "../api.js";
import { on } from "../dom.js";
import { report, tell } from "../messages.js";
import { refresh } from "../refresh.js";
import { inTurn, isUndoKey } from "../steps.js";

const OK = 200;

/** @type {{subject: string, undo: () => Promise<unknown>}[]} */
const edits = [];

function draw() {
  document.getElementById("last-edit")?.toggleAttribute("hidden", edits.length === 0);
  document.getElementById("edit-subject")?.replaceChildren(edits.at(-1)?.subject ?? "");
}

/** @type {(subject: string, undo: () => Promise<unknown>) => void} */
export function offerUndo(subject, undo) {
  edits.push({ subject, undo });
  draw();
}

/** Drops the edits, once a step on functions has become the last thing done. */
export function forgetEdits() {
  edits.length = 0;
  draw();
}

/** Undoes the last edit, or else the last step. It waits its turn: that may be on its way. */
function undoLast() {
  getSelection()?.removeAllRanges();
  return inTurn(async () => {
    const edit = edits.pop();
    if (!edit) return document.getElementById("undo-step")?.click();
    await edit.undo().catch(report);
    draw();
    await refresh();
  });
}

/** @type {(button: HTMLElement, answer: {changed: number, message: string}) => void} */
function offerScope(button, { changed, message }) {
  const scope = button.dataset.undoneBy;
  if (!changed || !scope) return tell(message);
  const marked = JSON.parse(button.getAttribute("hx-vals") ?? "");
  offerUndo(message, () =>
    call("POST", button.getAttribute("hx-post") ?? "", { ...marked, scope }),
  );
}

on("click", "#undo-edit", undoLast);
// On the request itself, since a refresh may take the button out of the page before it ends.
on("htmx:beforeSend", "[data-undone-by]", (button, { detail: { xhr } }) => {
  xhr.addEventListener("load", () => {
    if (xhr.status === OK) offerScope(button, JSON.parse(xhr.responseText));
  });
});
// It captures, to come before the same key in steps.js, which is left to redo.
document.addEventListener(
  "keydown",
  (event) => {
    if (!isUndoKey(event) || event.shiftKey) return;
    event.preventDefault();
    undoLast();
  },
  { capture: true },
);
