/**
 * The dialogs in which words become a function or its evidence, a question is settled, and a
 * passage gets comments.
 */
import { fetchFragment } from "../api.js";
import { byId, dialog, findOne, on } from "../dom.js";
import { report } from "../messages.js";
import { refresh } from "../refresh.js";
import { typeInto } from "../workbench/keys.js";
import { fill, pageData } from "./page.js";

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
  fill(dialog("words"), await fetchFragment(url, { passage: passage.dataset.passage, ...words }));
  const field = dialog("words").querySelector("[autofocus]");
  if (field instanceof HTMLInputElement) field.select();
}

/** @param {HTMLElement} passage */
export async function openComments(passage) {
  fill(byId("thread"), await fetchFragment(pageData.thread, { requirement: passage.dataset.row }));
  findOne(byId("thread"), "[name=text]").focus();
}

/**
 * Holds back what is typed while a dialog is on its way, and then types it into its field.
 * Those keys would otherwise run as commands.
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
  search = fetchFragment(form.action, Object.fromEntries(new FormData(form)))
    .then((html) => {
      if (turn === searchTurn && form.isConnected) fill(byId("offered"), html, "#offered > *");
    })
    .catch(report);
}

on("click", "#sheet .question", (button) => {
  fetchFragment(pageData.question, { key: button.dataset.question }).then(
    (html) => fill(dialog("words"), html),
    report,
  );
});
// While an input method composes, the field holds pinyin, which names no function.
on("input", "#function-search", (form, event) => {
  if (!event.isComposing) findFunctions(form);
});
on("compositionend", "#function-search", findFunctions);
on("submit", "#function-search", async (_, event) => {
  event.preventDefault();
  await search;
  byId("offered").querySelector("form")?.requestSubmit();
});
dialog("comments").addEventListener("close", () => refresh());
