/** The document view's commands. Each button names its command and its key. */
import { call } from "../api.js";
import { byId, findAround, isComposing, on } from "../dom.js";
import { report, tell } from "../messages.js";
import { refresh, refreshWith } from "../refresh.js";
import { act, inTurn, whenStepped } from "../steps.js";
import { keyOf } from "../workbench/keys.js";
import { holdKeysUntil, openComments, openForm } from "./dialogs.js";
import { finishLabels, labelWords, unlabelWords } from "./labels.js";
import { pageData } from "./page.js";
import { reloadParts } from "./parts.js";
import { currentPassage, goTo, loadOverview, startingIndex } from "./place.js";
import { clearSelection, selectedWords } from "./selection.js";
import { forgetEdits } from "./undoing.js";

/**
 * @import { Words } from "./selection.js"
 * @typedef {object} Asked What a command is asked to act on.
 * @property {HTMLElement} button
 * @property {HTMLElement} passage
 * @property {Words | null} words those that are selected
 * @property {boolean} backwards
 */

const WITH_A_DIALOG = ["add", "attach", "comment"];

const finder = /** @type {HTMLInputElement} */ (byId("find").querySelector("input"));

/** @type {Record<string, (asked: Asked) => unknown>} */
const COMMANDS = {
  uncovered: ({ button, backwards }) => goToNext({ to: "uncovered", backwards }, button),
  question: ({ button, backwards }) => goToNext({ to: "question", backwards }, button),
  add: ({ passage, words }) => openForm(pageData.adding, passage, words?.span),
  attach: ({ passage, words }) => openForm(pageData.attaching, passage, words?.span),
  label: ({ words }) => words && labelWords(words),
  unlabel: ({ words }) => words && unlabelWords(words),
  finish: ({ button, passage }) =>
    finishLabels(passage, button.firstChild?.textContent?.trim() ?? ""),
  scope: ({ passage }) => toggleScope(passage),
  comment: ({ passage }) => openComments(passage),
};

/**
 * @param {Record<string, any>} wanted
 * @param {HTMLElement} asker whose `data-none` says that there is none
 */
async function goToNext(wanted, asker) {
  const query = new URLSearchParams({ ...wanted, after: String(startingIndex()) });
  const found = await call("GET", `${pageData.next}?${query}`);
  if (!found) return tell(asker.dataset.none ?? "");
  await goTo(found.index);
  if (wanted.to === "question") {
    currentPassage()?.querySelector(".question:not(.answered)")?.closest("button")?.focus();
  }
}

/**
 * Takes a passage out of scope, or puts it in. A heading takes its section with it.
 * @param {HTMLElement} passage
 */
function toggleScope(passage) {
  const wanted = passage.dataset.scope === "in" ? "out" : "in";
  const button = passage.querySelector(`[data-marks=${wanted}]`);
  if (!(button instanceof HTMLElement)) return;
  // The next key may undo it, so that waits for the answer. A busy button sends nothing.
  let answered;
  const noteRequest = (/** @type {any} */ { detail: { xhr } }) => {
    answered = new Promise((resolve) => xhr.addEventListener("loadend", resolve));
  };
  button.addEventListener("htmx:beforeSend", noteRequest, { once: true });
  button.click();
  return answered;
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

/** @param {1 | -1} way */
function move(way) {
  const from = startingIndex();
  // With no current passage, `from` is already the one above the window.
  const isThere = way < 0 && !currentPassage();
  return goTo(isThere ? from : from + way, "nearest");
}

/**
 * Keys that have no button.
 * @type {Record<string, () => unknown>}
 */
const KEYS = {
  j: () => inTurn(() => move(1)).catch(report),
  k: () => inTurn(() => move(-1)).catch(report),
  "/": () => finder.select(),
  Escape: clearSelection,
};

/** @param {KeyboardEvent} event */
function press(event) {
  const key = keyOf(event);
  if (!key) return;
  const button = byId("document").querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (key in KEYS) {
    event.preventDefault();
    KEYS[key]();
  } else if (button instanceof HTMLElement) {
    event.preventDefault();
    if (!event.repeat) run(button, event.shiftKey);
  }
}

/** @param {HTMLElement} button */
const functionOf = (button) => Number(findAround(button, "[data-function]").dataset.function);

refreshWith(async () => {
  loadOverview().catch(() => {});
  await reloadParts().catch(report);
});
whenStepped(() => {
  forgetEdits();
  return refresh();
});
document.addEventListener("written", (/** @type {any} */ { detail: answer }) => {
  const isStep = Boolean(answer?.functions);
  if (isStep) forgetEdits();
});
document.addEventListener("keydown", press);
on("click", "[data-command]", (button, event) => run(button, event.shiftKey));
on("click", "#sheet button, #undo-edit, #last-step button", clearSelection);
on("click", "[data-confirms]", (button) => {
  const verdict = {
    functions: [functionOf(button)],
    verdict: "confirmed",
    revision: button.dataset.confirms,
  };
  act(`${pageData.api}/functions/verdicts`, verdict);
});
on("click", "[data-detaches]", (button) => {
  const url = `${pageData.api}/functions/${functionOf(button)}/evidence`;
  for (const id of button.dataset.detaches?.split(" ") ?? []) act(`${url}/${id}`, {}, "DELETE");
});
on("submit", "#find", (_, event) => {
  event.preventDefault();
  if (finder.value.trim()) {
    inTurn(() => goToNext({ to: "words", q: finder.value }, finder)).catch(report);
  }
});
on("keydown", "#find", (_, event) => {
  if (event.key === "Escape" && !isComposing(event)) currentPassage()?.focus();
});
