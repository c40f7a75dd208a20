/**
 * Keeps only the parts of the document near the window in the page, so that its length costs nothing.
 * Every other part is an empty block of about its height.
 */
import { byId, element } from "../dom.js";
import { report } from "../messages.js";
import { fetchPiece, fill, given } from "./page.js";

const NEAR = "2000px 0px";
// Dragging the scroll bar passes many parts that nobody stops at.
const PAUSE_MS = 40;

export const sheet = byId("sheet");
const size = Number(given.partSize);
const first = /** @type {HTMLElement} */ (sheet.firstElementChild);
const parts = Array.from({ length: Math.floor(Number(given.last) / size) + 1 }, (_, number) =>
  number === Number(first.dataset.number)
    ? first
    : element("div", { class: "part", "data-number": String(number) }),
);

/** @type {Set<HTMLElement>} */
const near = new Set();
/** @type {Map<HTMLElement, string>} What each loaded part was filled with. */
const loaded = new Map([[first, ""]]);
/** @type {Map<HTMLElement, Promise<void>>} The latest request for each. */
const coming = new Map();
let pause = 0;

/** @param {number} index */
export const passageAt = (index) => document.getElementById(`passage-${index}`);

/** The first passage that shows under the bar of tools. */
export function topPassage() {
  const edge = byId("tools").getBoundingClientRect().bottom;
  const passages = /** @type {HTMLElement[]} */ ([...sheet.querySelectorAll(".passage")]);
  const found = passages.find((passage) => passage.getBoundingClientRect().bottom > edge + 1);
  return found && found.getBoundingClientRect().top < innerHeight ? found : null;
}

/** @param {() => void} change which may alter heights, while what is being read stays where it is */
export function keepingPlace(change) {
  const anchor = scrollY > 0 ? topPassage() : null;
  const top = anchor?.getBoundingClientRect().top ?? 0;
  change();
  const moved =
    anchor && (document.getElementById(anchor.id)?.getBoundingClientRect().top ?? top) - top;
  if (moved) scrollBy(0, moved);
}

/**
 * @param {HTMLElement} part
 * @returns {Promise<void>}
 */
function load(part) {
  const query = { at: Number(part.dataset.number) * size, version: given.version };
  /** @type {Promise<void>} */
  const request = fetchPiece(given.part, query)
    .then((html) => untilDeselected(part).then(() => html))
    .then((html) => (coming.get(part) === request ? show(part, html) : coming.get(part)))
    .finally(() => coming.get(part) === request && coming.delete(part));
  coming.set(part, request);
  return request;
}

/** @param {HTMLElement} part Filling it would take a selection away. Every command drops that first. */
async function untilDeselected(part) {
  const hasSelection = () =>
    getSelection()?.type === "Range" && part.contains(getSelection()?.anchorNode ?? null);
  while (hasSelection() || part.matches(":active")) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

/** @type {(part: HTMLElement, html: string) => void} */
function show(part, html) {
  if (loaded.get(part) === html) return;
  loaded.set(part, html);
  keepingPlace(() => {
    fill(part, html);
    part.style.height = "";
    sheet.dispatchEvent(new Event("filled"));
  });
}

/** @param {HTMLElement} part */
function unload(part) {
  part.style.height = `${part.getBoundingClientRect().height}px`;
  part.replaceChildren();
  loaded.delete(part);
}

function followWindow() {
  for (const part of loaded.keys()) {
    if (!near.has(part) && !part.querySelector(".current")) unload(part);
  }
  for (const part of near) {
    if (!loaded.has(part) && !coming.has(part)) load(part).catch(report);
  }
}

/**
 * Loads the passage if need be.
 * @param {number} index
 */
export async function reach(index) {
  const part = parts[Math.floor(index / size)];
  if (part && !loaded.has(part)) await (coming.get(part) ?? load(part));
  return passageAt(index);
}

export const reloadParts = () =>
  Promise.all([...new Set([...loaded.keys(), ...coming.keys()])].map(load));

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) near.add(/** @type {HTMLElement} */ (target));
      else near.delete(/** @type {HTMLElement} */ (target));
    }
    clearTimeout(pause);
    pause = setTimeout(followWindow, PAUSE_MS);
  },
  { rootMargin: NEAR },
);
first.before(...parts.slice(0, parts.indexOf(first)));
first.after(...parts.slice(parts.indexOf(first) + 1));
for (const part of parts) observer.observe(part);
