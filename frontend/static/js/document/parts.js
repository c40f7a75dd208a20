/**
 * Keeps only the parts of the document near the window in the page, so that its length costs
 * nothing.
 * Every other part is an empty block of about its height.
 */
import { fetchFragment } from "../api.js";
import { byId, element, findAll } from "../dom.js";
import { report } from "../messages.js";
import { fill, pageData } from "./page.js";

const NEAR = "2000px 0px";
// Dragging the scroll bar passes many parts that nobody stops at.
const PAUSE_MS = 40;

export const sheet = byId("sheet");
const partSize = Number(pageData.partSize);
const servedPart = /** @type {HTMLElement} */ (sheet.firstElementChild);
const partCount = Math.floor(Number(pageData.last) / partSize) + 1;
const parts = Array.from({ length: partCount }, (_, number) => {
  if (number === Number(servedPart.dataset.number)) return servedPart;
  return element("div", { class: "part", "data-number": String(number) });
});

/** @type {Set<HTMLElement>} */
const near = new Set();
/**
 * What each loaded part was filled with.
 * @type {Map<HTMLElement, string>}
 */
const loaded = new Map([[servedPart, ""]]);
/**
 * The latest request for each.
 * @type {Map<HTMLElement, Promise<void>>}
 */
const coming = new Map();
let pause = 0;

/** @param {number} index */
export const passageAt = (index) => document.getElementById(`passage-${index}`);

/** The first passage that shows under the bar of tools. */
export function topPassage() {
  const edge = byId("tools").getBoundingClientRect().bottom;
  const passages = findAll(sheet, ".passage");
  const found = passages.find((passage) => passage.getBoundingClientRect().bottom > edge + 1);
  return found && found.getBoundingClientRect().top < innerHeight ? found : null;
}

/**
 * Makes a change that may alter heights, and keeps what is being read where it is.
 * @param {() => void} change
 */
export function keepingPlace(change) {
  const anchor = scrollY > 0 ? topPassage() : null;
  const top = anchor?.getBoundingClientRect().top ?? 0;
  change();
  // The change may have replaced it.
  const freshAnchor = anchor && document.getElementById(anchor.id);
  const moved = freshAnchor ? freshAnchor.getBoundingClientRect().top - top : 0;
  if (moved) scrollBy(0, moved);
}

/**
 * Fetches a part and shows it. A request that a later one overtakes waits for that one instead.
 * @param {HTMLElement} part
 * @returns {Promise<void>}
 */
function loadPart(part) {
  const query = { at: Number(part.dataset.number) * partSize, version: pageData.version };
  /** @type {Promise<void>} */
  const request = fetchFragment(pageData.part, query)
    .then(async (html) => {
      await untilDeselected(part);
      if (coming.get(part) === request) show(part, html);
      else await coming.get(part);
    })
    .finally(() => {
      if (coming.get(part) === request) coming.delete(part);
    });
  coming.set(part, request);
  return request;
}

/**
 * Waits while text in a part is selected, which filling it would undo. Every command ends that.
 * @param {HTMLElement} part
 */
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
    if (!loaded.has(part) && !coming.has(part)) loadPart(part).catch(report);
  }
}

/**
 * Gives the passage at an index, and loads its part if need be.
 * @param {number} index
 */
export async function loadPassage(index) {
  const part = parts[Math.floor(index / partSize)];
  if (part && !loaded.has(part)) await (coming.get(part) ?? loadPart(part));
  return passageAt(index);
}

export function reloadParts() {
  const inUse = new Set([...loaded.keys(), ...coming.keys()]);
  return Promise.all([...inUse].map(loadPart));
}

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
servedPart.before(...parts.slice(0, parts.indexOf(servedPart)));
servedPart.after(...parts.slice(parts.indexOf(servedPart) + 1));
for (const part of parts) observer.observe(part);
