/** The dialogs in which words become a function or its evidence, a question is settled, and a passage gets comments. */
import { byId, dialog, on } from "../dom.js";
import { report } from "../messages.js";
import { refresh } from "../refresh.js";
import { typeInto } from "../workbench/keys.js";
import { fetchPiece, fill, given } from "./page.js";

/** @import { Span } from "../workbench/spans.js" */

let search = Promise.resolve();
let searchTurn = 0;

/**
 * @param {string} url
 * @param {HTMLElement} passage
 * @param {Span} [span]
 */
export async function openForm(url, passage, span) {
  const words = span ? { start: span[0], end: span[1] } : {};
  fill(dialog("words"), await fetchPiece(url, { passage: passage.dataset.passage, ...words }));
  dialog("words").querySelector("input[autofocus]")?.closest("input")?.select();
}

/** @param {HTMLElement} passage */
export async function openComments(passage) {
  fill(byId("thread"), await fetchPiece(given.thread, { requirement: passage.dataset.row }));
  byId("thread").querySelector("input[name=text]")?.closest("input")?.focus();
}

/**
 * What is typed while a dialog is on its way is meant for its field, and must not run as commands.
 * @param {Promise<unknown>} opened
 */
export async function holdKeysUntil(opened) {
  /** @type {KeyboardEvent[]} */
  const typed = [];
  const hold = (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat && event.key !== "Shift") typed.push(event);
  };
  addEventListener("keydown", hold, { capture: true });
  await opened;
  removeEventListener("keydown", hold, { capture: true });

  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement && field.closest("dialog"))) return;
  // The proposed name is selected, so typing replaces it.
  if (typed[0]?.key.length === 1) field.setRangeText("");
  for (const event of typed) typeInto(field, event);
}

/** @param {HTMLElement} holder */
function findFunctions(holder) {
  const form = /** @type {HTMLFormElement} */ (holder);
  const turn = ++searchTurn;
  search = fetchPiece(form.action, Object.fromEntries(new FormData(form)))
    .then((html) => {
      if (turn === searchTurn && form.isConnected) fill(byId("offered"), html, "#offered > *");
    })
    .catch(report);
}

on("click", "#sheet .question", (button) => {
  fetchPiece(given.question, { key: button.dataset.question }).then(
    (html) => fill(dialog("words"), html),
    report,
  );
});
// While an input method composes, the field holds pinyin, which names no function.
on("input", "#function-search", (form, event) => event.isComposing || findFunctions(form));
on("compositionend", "#function-search", findFunctions);
on("submit", "#function-search", async (_, event) => {
  event.preventDefault();
  await search;
  byId("offered").querySelector("form")?.requestSubmit();
});
// The Enter that ends a composition chooses characters. Safari marks it only by its key code.
on("keydown", "#words input, #find input", (_, event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});
dialog("comments").addEventListener("close", () => refresh());
