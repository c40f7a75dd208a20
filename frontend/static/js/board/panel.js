/** The names, evidence and comments of the current row. */
import { byId, element } from "../dom.js";
import { noteCaret } from "../drafts.js";
import { fieldsIn, isChanged } from "../fields.js";
import { current, fragmentUrl, rows } from "./rows.js";

/** @type {any} */
const { htmx } = window;

/** @type {{url: string, html: Promise<string>} | null} */
let ahead = null;
let turn = 0;
let latest = Promise.resolve();

/** @param {HTMLElement} row */
const urlOf = (row) => fragmentUrl(`${byId("board").dataset.panels}${row.dataset.function}/`);

/** @type {(url: string) => Promise<string>} The panel, or why there is none. */
async function read(url) {
  const response = await fetch(url).catch(() => null);
  if (response?.ok && !response.redirected) return response.text();
  const reason =
    response?.status === 404 ? byId("panel").dataset.gone : document.body.dataset.offline;
  return element("p", { class: "hint" }, reason ?? "").outerHTML;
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
  const url = urlOf(row);
  const panel = byId("panel");
  const isAnother = panel.firstElementChild?.getAttribute("data-shown") !== row.dataset.function;
  panel.toggleAttribute("inert", isAnother);
  const html = await (ahead?.url === url ? ahead.html : read(url));
  if (ownTurn !== turn) return;

  const hadFocus = panel.contains(document.activeElement);
  noteCaret();
  panel.removeAttribute("inert");
  htmx.swap(panel, html, { swapStyle: "innerHTML" });
  if (isAnother) panel.scrollTo({ top: 0 });
  if (hadFocus && !panel.contains(document.activeElement)) {
    current()?.focus({ preventScroll: true });
  }

  const next = rows()[rows().indexOf(current() ?? row) + 1];
  if (!next) ahead = null;
  else if (ahead?.url !== urlOf(next)) ahead = { url: urlOf(next), html: read(urlOf(next)) };
}

/** @param {number[]} ids of functions that have changed */
export function forget(ids) {
  if (ids.some((id) => ahead?.url.includes(`/${id}/?`))) ahead = null;
}

export const isBeingWrittenIn = () =>
  fieldsIn(document.getElementById("panel") ?? document.head).some(isChanged);

/**
 * Moves the focus to the panel's next or previous control.
 * @param {1 | -1} way
 */
export function moveInPanel(way) {
  const all = /** @type {HTMLElement[]} */ ([
    ...byId("panel").querySelectorAll("a, button, input"),
  ]);
  const controls = all.filter((each) => each.offsetParent !== null);
  controls[controls.indexOf(/** @type {HTMLElement} */ (document.activeElement)) + way]?.focus();
}
