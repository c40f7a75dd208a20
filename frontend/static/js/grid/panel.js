/** The panel that shows the current row whole. The server writes it. */
import { fetchFragment, NOT_FOUND, withId } from "../api.js";
import { byId, findAll, htmx, on } from "../dom.js";
import { report } from "../messages.js";
import { focusGrid } from "./editor.js";
import { isNarrow, root, urls } from "./markup.js";
import { currentId } from "./selection.js";
import { onChange } from "./store.js";

const PAUSE_IN_MOVING_MS = 80;
const TEXT_FIELD = "textarea, input[type=search]";
const STORED_AS = "dex-grid-panel";

const panel = byId("panel");
const content = byId("panel-content");
/** The row that the cursor was last on. */
let followedId = currentId();
/** The function to show, which a link may make another. */
let wantedId = followedId;
let turn = 0;
let moving = 0;

/** @param {Element | null} field */
export const isTypedIn = (field) =>
  (field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement) &&
  field.value !== field.defaultValue;

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  panel.hidden = !isOpen;
  root.classList.toggle("with-panel", isOpen);
  byId("toggle-panel").setAttribute("aria-expanded", String(isOpen));
  sessionStorage.setItem(STORED_AS, isOpen ? "open" : "");
  load();
}

/** @param {number} [id] of a function that the grid need not have */
export function showPanel(id = currentId()) {
  followedId = currentId();
  wantedId = id;
  setOpen(true);
}

export const togglePanel = () => (panel.hidden ? showPanel() : setOpen(false));

async function load() {
  const ownTurn = ++turn;
  if (panel.hidden) return;
  if (wantedId === undefined) return content.replaceChildren();
  let html;
  try {
    html = await fetchFragment(withId(urls.panel, wantedId));
  } catch (/** @type {any} */ error) {
    if (ownTurn !== turn) return;
    if (error.status === NOT_FOUND) content.replaceChildren();
    else report(error, { retry: load });
    return;
  }
  if (ownTurn !== turn) return;
  const { body } = new DOMParser().parseFromString(html, "text/html");
  show(/** @type {HTMLElement} */ (body.firstElementChild));
}

/** @param {HTMLElement} fresh */
function show(fresh) {
  const focused = content.contains(document.activeElement) ? document.activeElement : null;
  const old = /** @type {HTMLElement | null} */ (content.firstElementChild);
  if (old?.dataset.function === fresh.dataset.function) {
    for (const section of findAll(fresh, ":scope > [id]")) renew(byId(section.id), section);
  } else {
    content.replaceChildren(fresh);
    panel.scrollTop = 0;
  }
  htmx.process(content);
  if (!focused || focused.isConnected) return;
  const successor = document.getElementById(focused.id);
  if (successor) successor.focus({ preventScroll: true });
  else focusGrid();
}

/**
 * Replaces a section of the panel, unless someone is typing in it.
 * @type {(old: HTMLElement, fresh: HTMLElement) => void}
 */
function renew(old, fresh) {
  const [field] = /** @type {HTMLInputElement[]} */ (findAll(old, TEXT_FIELD));
  const [successor] = /** @type {HTMLInputElement[]} */ (findAll(fresh, TEXT_FIELD));
  const holdsCaret = field === document.activeElement && field.value === successor?.value;
  if (!isTypedIn(field) && !holdsCaret) return old.replaceWith(fresh);
  // Its revision moves on only if the saved text is the one that the typing started from.
  if (field.defaultValue === successor?.defaultValue) old.dataset.revision = fresh.dataset.revision;
}

function followCursor() {
  if (currentId() === followedId) return;
  followedId = currentId();
  wantedId = followedId;
  clearTimeout(moving);
  moving = setTimeout(load, PAUSE_IN_MOVING_MS);
}

onChange(followCursor);
root.addEventListener("followed", load);
on("click", "#toggle-panel", togglePanel);
on("click", "#close-panel", () => {
  setOpen(false);
  focusGrid();
});
if (sessionStorage.getItem(STORED_AS) && !isNarrow()) setOpen(true);
