/** The dialogs in which words become a function or its evidence, a question is settled, and a passage gets comments. */
import { byId, dialog, on } from "../dom.js";
import { report } from "../messages.js";
import { refresh } from "../refresh.js";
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
  fetchPiece(given.question, { key: button.dataset.question }).then((html) => fill(dialog("words"), html), report);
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
