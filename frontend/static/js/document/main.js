/** The document view's commands. Each button names its command and its key. */
import { call } from "../api.js";
import { byId, on } from "../dom.js";
import { report, tell } from "../messages.js";
import { refresh, refreshWith } from "../refresh.js";
import { act, inTurn, whenStepped } from "../steps.js";
import { keyOf } from "../workbench/keys.js";
import { holdKeysUntil, openComments, openForm } from "./dialogs.js";
import { finish, label, unlabel } from "./labels.js";
import { given } from "./page.js";
import { reloadParts } from "./parts.js";
import { currentPassage, goTo, loadOverview, startingIndex } from "./place.js";
import { clearSelection, selectedWords } from "./selection.js";
import { forgetEdits } from "./undoing.js";

/**
 * @import { Words } from "./selection.js"
 * @typedef {{button: HTMLElement, passage: HTMLElement, words: Words | null, backwards: boolean}} Asked
 */

const WITH_A_DIALOG = ["add", "attach", "comment"];

const finder = /** @type {HTMLInputElement} */ (byId("find").querySelector("input"));

/** @type {Record<string, (asked: Asked) => unknown>} */
const COMMANDS = {
  uncovered: ({ button, backwards }) => goToNext({ to: "uncovered", backwards }, button),
  question: ({ button, backwards }) => goToNext({ to: "question", backwards }, button),
  add: ({ passage, words }) => openForm(given.adding, passage, words?.span),
  attach: ({ passage, words }) => openForm(given.attaching, passage, words?.span),
  label: ({ words }) => words && label(words),
  unlabel: ({ words }) => words && unlabel(words),
  finish: ({ button, passage }) => finish(passage, button.firstChild?.textContent?.trim() ?? ""),
  scope: ({ passage }) => toggleScope(passage),
  comment: ({ passage }) => openComments(passage),
};

/**
 * @param {Record<string, any>} wanted
 * @param {HTMLElement} asker whose `data-none` says that there is none
 */
async function goToNext(wanted, asker) {
  const query = new URLSearchParams({ ...wanted, after: String(startingIndex()) });
  const found = await call("GET", `${given.next}?${query}`);
  if (!found) return tell(asker.dataset.none ?? "");
  await goTo(found.index);
  if (wanted.to === "question") {
    currentPassage()?.querySelector(".question:not(.answered)")?.closest("button")?.focus();
  }
}

/** @param {HTMLElement} passage A heading takes its section with it. */
function toggleScope(passage) {
  const wanted = passage.dataset.scope === "in" ? "out" : "in";
  const button = passage.querySelector(`[data-marks=${wanted}]`)?.closest("button");
  /** @type {XMLHttpRequest | undefined} */
  let request;
  button?.addEventListener(
    "htmx:beforeSend",
    (/** @type {any} */ { detail }) => (request = detail.xhr),
    { once: true },
  );
  button?.click();
  // The next key may undo it, so that waits for the answer.
  return request && new Promise((resolve) => request?.addEventListener("loadend", resolve));
}

/** @type {(button: HTMLElement, backwards: boolean) => void} */
function run(button, backwards) {
  const selected = selectedWords();
  const { needs, command = "" } = button.dataset;
  clearSelection();
  // In its turn, so that a quick key acts on the passage as the key before it leaves it.
  const running = inTurn(async () => {
    const passage = /** @type {HTMLElement} */ (
      selected ? document.getElementById(selected.passage.id) : currentPassage()
    );
    const words = selected && { ...selected, passage };
    if (!needs || passage?.matches(needs)) {
      await COMMANDS[command]({ button, passage, words, backwards });
    }
  }).catch(report);
  if (WITH_A_DIALOG.includes(command)) holdKeysUntil(running);
}

/** @param {number} step */
function move(step) {
  const from = startingIndex();
  return goTo(step < 0 && !currentPassage() ? from : from + step, "nearest");
}

/** @param {KeyboardEvent} event */
function press(event) {
  const key = keyOf(event);
  if (!key) return;
  const button = byId("document").querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (key === "j" || key === "k") inTurn(() => move(key === "j" ? 1 : -1)).catch(report);
  else if (key === "/") finder.select();
  else if (key === "Escape") clearSelection();
  else if (!(button instanceof HTMLElement)) return;
  else if (!event.repeat) run(button, event.shiftKey);
  event.preventDefault();
}

/** @param {HTMLElement} button */
const functionOf = (button) =>
  Number(button.closest("[data-function]")?.getAttribute("data-function"));

refreshWith(async () => {
  loadOverview().catch(() => {});
  await reloadParts().catch(report);
});
whenStepped(() => {
  forgetEdits();
  return refresh();
});
document.addEventListener(
  "written",
  (/** @type {any} */ { detail }) => detail?.functions && forgetEdits(),
);
document.addEventListener("keydown", press);
on("click", "[data-command]", (button, event) => run(button, event.shiftKey));
on("click", "#sheet button, #undo-edit, #last-step button", clearSelection);
on("click", "[data-confirms]", (button) => {
  const verdict = {
    functions: [functionOf(button)],
    verdict: "confirmed",
    revision: button.dataset.confirms,
  };
  act(`${given.api}/functions/verdicts`, verdict);
});
on("click", "[data-detaches]", (button) => {
  const url = `${given.api}/functions/${functionOf(button)}/evidence`;
  for (const id of button.dataset.detaches?.split(" ") ?? []) act(`${url}/${id}`, {}, "DELETE");
});
on("submit", "#find", (_, event) => {
  event.preventDefault();
  if (finder.value.trim()) {
    inTurn(() => goToNext({ to: "words", q: finder.value }, finder)).catch(report);
  }
});
on(
  "keydown",
  "#find",
  (_, event) => event.key === "Escape" && !event.isComposing && currentPassage()?.focus(),
);
