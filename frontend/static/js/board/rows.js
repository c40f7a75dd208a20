/**
 * The rows of the list: the current one, those that are ticked, and putting fresh ones in their
 * place.
 */
import { fetchFragment } from "../api.js";
import { byId, findAll, htmx, inputById } from "../dom.js";
import { noteDraft } from "../drafts.js";

const MOST_NEW_ROWS = 100;

/** @param {string} [condition] a selector that they must also match */
export const rows = (condition = "") => findAll(document, `#rows [data-function]${condition}`);

/** @param {string | number | null} id */
export const rowWith = (id) => rows().find((row) => row.dataset.function === String(id));

/** @param {HTMLElement} row */
export const idOf = (row) => Number(row.dataset.function);

/** @returns {HTMLElement | undefined} */
export const current = () => rows("[aria-current]")[0];

export const ticked = () => rows(":has(input:checked)");

/** The rows that an action applies to. */
export const chosen = () => (ticked().length > 0 ? ticked() : rows("[aria-current]"));

/** @type {(some: HTMLElement[], isTicked: boolean) => void} */
export function tick(some, isTicked) {
  for (const row of some) {
    const box = row.querySelector("input");
    if (!box) continue;
    box.checked = isTicked;
    noteDraft(box);
  }
  showTicks();
}

export function showTicks() {
  const counter = document.getElementById("ticked");
  if (!counter) return;
  counter.textContent = String(ticked().length || "");
  inputById("choose-all").checked = ticked().length > 0;
}

/** @type {(row: HTMLElement, options?: {takesFocus?: boolean}) => void} */
export function makeCurrent(row, { takesFocus = true } = {}) {
  for (const other of rows("[aria-current]")) {
    other.removeAttribute("aria-current");
    other.tabIndex = -1;
  }
  row.setAttribute("aria-current", "true");
  row.tabIndex = 0;
  if (takesFocus) row.focus({ preventScroll: true });
  document.dispatchEvent(new Event("row-chosen"));
}

/**
 * The address of a fragment, with the page's own options.
 * @param {string} path
 * @param {number[]} [ids]
 */
export function fragmentUrl(path, ids = []) {
  const query = new URLSearchParams(ids.map((id) => ["functions", String(id)]));
  const sides = new URLSearchParams(location.search).get("sides");
  if (sides) query.set("sides", sides);
  return `${path}?${query}`;
}

/**
 * Loads these functions again if they are on the page, and adds those that are newer than it.
 * @param {number[]} ids
 */
export async function reloadRows(ids) {
  const { rows: path = "", newest } = byId("board").dataset;
  const shown = new Set(rows().map(idOf));
  const changed = ids.filter((id) => shown.has(id));
  const made = ids.filter((id) => id > Number(newest) && !shown.has(id)).slice(0, MOST_NEW_ROWS);
  const html = await fetchFragment(fragmentUrl(path, [...changed, ...made]));
  const fresh = new DOMParser().parseFromString(html, "text/html");

  for (const id of changed) replace(id, fresh.querySelector(`[data-function="${id}"]`));
  for (const id of made.reverse()) insert(fresh.querySelector(`[data-function="${id}"]`));
  for (const part of fresh.querySelectorAll("[data-follows]")) {
    document.getElementById(part.id)?.replaceWith(part);
    htmx.process(part);
  }
}

/** @type {(id: number, fresh: HTMLElement | null) => void} */
function replace(id, fresh) {
  const old = rowWith(id);
  if (!old) return;
  const wasCurrent = old === current();
  const takesFocus = old.contains(document.activeElement);
  const successor = fresh ?? rows()[rows().indexOf(old) - 1] ?? rows()[1];
  const wasTicked = ticked().includes(old);
  old.replaceWith(fresh ?? "");
  if (fresh && wasTicked) tick([fresh], true);
  if (wasCurrent && successor) makeCurrent(successor, { takesFocus });
}

/**
 * Adds a row after the current one, if that is in its section, or else at its section's end.
 * @param {HTMLElement | null} row
 */
function insert(row) {
  if (!row) return;
  const section = rows(`[data-section="${row.dataset.section}"]`);
  const neighbour = section.find((other) => other === current()) ?? section.at(-1) ?? current();
  if (neighbour) neighbour.after(row);
  else byId("rows").replaceChildren(row);
}
