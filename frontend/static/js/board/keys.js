/** The keyboard. A button's `data-key` lists the keys that press it. */
import { byId, isComposing, isForThePage, openDialog } from "../dom.js";
import { inTurn } from "../steps.js";
import { prepareDialog } from "./actions.js";
import { move } from "./cursor.js";
import { moveInPanel, panelShown } from "./panel.js";
import { chosen, current, rows, tick, ticked } from "./rows.js";

/** @type {Record<string, 1 | -1>} */
const WAYS = { arrowdown: 1, j: 1, arrowup: -1, k: -1 };

/** @param {string} selector */
const first = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));

/** @type {(holder: string, key: string) => HTMLElement | null} */
const controlFor = (holder, key) =>
  first(`${holder} [data-key~="${CSS.escape(key)}"]:not([hidden])`);

let waitsForPanel = false;

/**
 * Runs a task once the panel is there. Until then keys are ignored, or the first letters of a
 * comment would be taken for verdicts.
 * @param {() => void} task
 */
async function inPanel(task) {
  waitsForPanel = true;
  await panelShown();
  waitsForPanel = false;
  byId("panel").classList.add("opened");
  task();
}

/** Moves the focus into the panel: to a file's names, which are most often changed there. */
function enterPanel() {
  const name = first("#panel:not(:focus-within) button.chip");
  if (name) name.focus();
  else moveInPanel(1);
}

function toggleTick() {
  const here = rows("[aria-current]");
  tick(here, !ticked().includes(here[0]));
}

/** @type {Record<string, () => unknown>} */
const ON_A_ROW = {
  x: toggleTick,
  " ": toggleTick,
  a: () => tick(rows("[data-waits]"), true),
  escape: () => tick(ticked(), false),
  arrowright: () => inPanel(enterPanel),
  arrowleft: () => current()?.focus(),
  o: () => inPanel(() => inTurn(async () => first("#panel blockquote a")?.click())),
  c: () => inPanel(() => first("#panel [name=text]")?.focus()),
  "/": () => first("[role=search] [type=search]")?.focus(),
};

/**
 * What a key is to do, if it is the board's.
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function meaningOf(event) {
  const key = event.key.toLowerCase();
  const target = /** @type {HTMLElement} */ (event.target);
  const isInPanel = target.closest("#panel") !== null;
  if (openDialog()) return inDialog(key, target);
  if (isInPanel && key === "escape") return () => current()?.focus();
  if (!isForThePage(event)) return undefined;
  if ([" ", "enter"].includes(key) && target.closest("a, button, summary, input")) return undefined;

  const way = WAYS[key];
  if (way && isInPanel && key.startsWith("arrow")) return () => moveInPanel(way);
  if (way && current()) return () => moveAndTick(way, event.shiftKey);
  if (event.repeat) return undefined;
  if (key in ON_A_ROW && current()) return ON_A_ROW[key];
  if (/^[1-9]$/.test(key) && document.getElementById("reject") && current()) {
    return () => rejectAtOnce(key);
  }
  const button = controlFor("main > :not(dialog)", key);
  return button ? () => button.click() : undefined;
}

/** @type {(key: string, target: HTMLElement) => (() => unknown) | undefined} */
function inDialog(key, target) {
  const control = target.matches("input, select") ? null : controlFor("dialog[open]", key);
  if (control instanceof HTMLInputElement) return () => control.focus();
  return control ? () => control.click() : undefined;
}

/** @type {(way: 1 | -1, ticks: boolean) => void} */
function moveAndTick(way, ticks) {
  if (ticks) tick(rows("[aria-current]"), true);
  move(way);
  if (ticks) tick(rows("[aria-current]"), true);
}

/** @param {string} key of a reason */
function rejectAtOnce(key) {
  const form = prepareDialog("reject", chosen());
  const reason = controlFor("#reject", key);
  if (reason) form.requestSubmit(reason);
}

document.addEventListener(
  "keydown",
  (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isComposing(event)) return;
    if (waitsForPanel) return event.preventDefault();
    const meaning = meaningOf(event);
    if (!meaning) return;
    event.preventDefault();
    meaning();
  },
  { capture: true },
);
