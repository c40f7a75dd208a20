/** The names, evidence and comments of the current row. */
import { fetchFragment, NOT_FOUND, SIGNED_OUT } from "../api.js";
import { byId, element, findAll, htmx } from "../dom.js";
import { noteCaret } from "../drafts.js";
import { fieldsIn, isChanged } from "../fields.js";
import { report } from "../messages.js";
import { current, fragmentUrl, rows } from "./rows.js";

/**
 * The next row's panel, which is fetched before it is asked for.
 * @type {{url: string, html: Promise<string | null>} | null}
 */
let ahead = null;
let turn = 0;
let latest = Promise.resolve();

/** @param {HTMLElement} row */
const urlOf = (row) => fragmentUrl(`${byId("board").dataset.panels}${row.dataset.function}/`);

/**
 * Fetches a panel, or else says why there is none.
 * @param {string} url
 */
async function fetchPanel(url) {
  const fetchedAhead = ahead?.url === url ? await ahead.html : null;
  try {
    return fetchedAhead ?? (await fetchFragment(url));
  } catch (/** @type {any} */ error) {
    if (error.status === SIGNED_OUT) report(error, { retry: showPanel });
    const reason = error.status === NOT_FOUND ? byId("panel").dataset.gone : error.message;
    return element("p", { class: "hint" }, reason).outerHTML;
  }
}

/** @param {HTMLElement | undefined} row */
function fetchAhead(row) {
  const url = row && urlOf(row);
  if (!url) ahead = null;
  else if (ahead?.url !== url) ahead = { url, html: fetchFragment(url).catch(() => null) };
}

/** Shows the current row, and reads the next one ahead. */
export function showPanel() {
  latest = loadPanel();
}

/** Resolves once the panel is that of the current row. */
export const panelShown = () => latest;

async function loadPanel() {
  const row = current();
  if (!row) return;
  const ownTurn = ++turn;
  const panel = byId("panel");
  const isAnother = panel.firstElementChild?.getAttribute("data-shown") !== row.dataset.function;
  panel.toggleAttribute("inert", isAnother);
  const html = await fetchPanel(urlOf(row));
  if (ownTurn !== turn) return;

  const hadFocus = panel.contains(document.activeElement);
  noteCaret();
  panel.removeAttribute("inert");
  htmx.swap(panel, html, { swapStyle: "innerHTML" });
  if (isAnother) panel.scrollTo({ top: 0 });
  if (hadFocus && !panel.contains(document.activeElement)) {
    current()?.focus({ preventScroll: true });
  }

  fetchAhead(rows()[rows().indexOf(current() ?? row) + 1]);
}

/** @param {number[]} ids of functions that have changed */
export function forgetPanels(ids) {
  if (ids.some((id) => ahead?.url.includes(`/${id}/?`))) ahead = null;
}

export function forgetNextPanel() {
  ahead = null;
}

/** Whether a comment is being typed in the panel. */
export function isBeingWrittenIn() {
  const panel = document.getElementById("panel");
  return panel !== null && fieldsIn(panel).some(isChanged);
}

/**
 * Moves the focus to the panel's next or previous control.
 * @param {1 | -1} way
 */
export function moveInPanel(way) {
  const all = findAll(byId("panel"), "a, button, input");
  const controls = all.filter((control) => control.offsetParent !== null);
  controls[controls.indexOf(/** @type {HTMLElement} */ (document.activeElement)) + way]?.focus();
}
