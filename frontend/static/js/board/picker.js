/** Chooses the function to merge into, or the file to move a name to. The server searches. */
import { fetchFragment } from "../api.js";
import { element, findAll, findAround, findOne, isComposing, on } from "../dom.js";
import { fragmentUrl } from "./rows.js";

/** The address of the search, without its words. */
let searchUrl = "";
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
  searchUrl = `${fragmentUrl(picker.dataset.targets ?? "", ids)}&like=${encodeURIComponent(name)}`;
  picker.querySelector(".targets")?.replaceChildren();
  latest = search(picker, "");
}

/** @type {(picker: HTMLElement, words: string) => Promise<void>} */
async function search(picker, words) {
  const ownTurn = ++turn;
  const html = await fetchFragment(`${searchUrl}&q=${encodeURIComponent(words)}`).catch(
    (error) => element("p", { class: "hint" }, error.message).outerHTML,
  );
  if (ownTurn === turn) findOne(picker, ".targets").innerHTML = html;
}

on("input", ".picker [type=search]", (field, { target }) => {
  latest = search(findAround(field, ".picker"), target.value);
});
on("keydown", ".picker [type=search]", (field, event) => {
  if (isComposing(event) || !["ArrowDown", "ArrowUp"].includes(event.key)) return;
  event.preventDefault();
  const picker = findAround(field, ".picker");
  const choices = /** @type {HTMLInputElement[]} */ (findAll(picker, "[type=radio]"));
  const checked = choices.findIndex((choice) => choice.checked);
  const next = choices[event.key === "ArrowDown" ? checked + 1 : checked - 1];
  if (next) next.checked = true;
});
