/** Chooses the function to merge into, or the file to move a name to. The server searches. */
import { on } from "../dom.js";
import { fragmentUrl } from "./rows.js";

let about = "";
let turn = 0;
let latest = Promise.resolve();

/** Resolves once the choices are those for what has been typed. */
export const choicesShown = () => latest;

/**
 * @param {HTMLElement} picker
 * @param {number[]} ids
 * @param {string} name one of theirs, if that is what moves
 */
export function startPicking(picker, ids, name) {
  about = `${fragmentUrl(picker.dataset.targets ?? "", ids)}&like=${encodeURIComponent(name)}`;
  picker.querySelector(".targets")?.replaceChildren();
  latest = search(picker, "");
}

/** @type {(picker: HTMLElement, words: string) => Promise<void>} */
async function search(picker, words) {
  const ownTurn = ++turn;
  const response = await fetch(`${about}&q=${encodeURIComponent(words)}`).catch(() => null);
  const html = response?.ok && !response.redirected ? await response.text() : null;
  const targets = picker.querySelector(".targets");
  if (ownTurn !== turn || !targets) return;
  if (html === null) targets.textContent = document.body.dataset.offline ?? "";
  else targets.innerHTML = html;
}

on("input", ".picker [type=search]", (field) => {
  latest = search(
    /** @type {HTMLElement} */ (field.closest(".picker")),
    /** @type {HTMLInputElement} */ (field).value,
  );
});
on("keydown", ".picker [type=search]", (field, event) => {
  if (event.isComposing || !["ArrowDown", "ArrowUp"].includes(event.key)) return;
  event.preventDefault();
  const choices = /** @type {HTMLInputElement[]} */ ([
    ...(field.closest(".picker")?.querySelectorAll("[type=radio]") ?? []),
  ]);
  const next =
    choices[choices.findIndex((choice) => choice.checked) + (event.key === "ArrowDown" ? 1 : -1)];
  if (next) next.checked = true;
});
