/**
 * Where the reader is: the current passage, its section in the outline, and the address that leads
 * back to it.
 */
import { fetchFragment } from "../api.js";
import { byId, findAll, on, showState } from "../dom.js";
import { report } from "../messages.js";
import { fill, pageData } from "./page.js";
import { keepingPlace, loadPassage, passageAt, sheet, topPassage } from "./parts.js";

const SETTLED_MS = 150;

const asked = new URLSearchParams(location.search);
/** @type {number | null} */
let current = null;
let settling = 0;
let overviewTurn = 0;

export const currentPassage = () => (current === null ? null : passageAt(current));

/** @param {Element | null} passage */
function isInView(passage) {
  if (!passage) return false;
  const { top, bottom } = passage.getBoundingClientRect();
  return bottom > byId("tools").getBoundingClientRect().bottom && top < innerHeight;
}

/**
 * The passage from which a search for the next one starts. One that was scrolled away from is left
 * behind.
 */
export function startingIndex() {
  if (current !== null && isInView(currentPassage())) return current;
  return Number(topPassage()?.dataset.index ?? 0) - 1;
}

/** @param {HTMLElement} passage */
export function makeCurrent(passage) {
  current = Number(passage.dataset.index);
  drawCurrent();
  notePlace();
}

function drawCurrent() {
  const passage = currentPassage();
  sheet.querySelector(".current")?.classList.remove("current");
  passage?.classList.add("current");
  for (const tool of byId("document").querySelectorAll("[data-needs]")) {
    tool.toggleAttribute("disabled", !passage?.matches(tool.getAttribute("data-needs") ?? ""));
  }
  const scopeButton = byId("tools").querySelector("[data-command=scope]");
  if (scopeButton instanceof HTMLElement) showState(scopeButton, passage?.dataset.scope ?? "in");
}

/**
 * @param {number} index
 * @param {ScrollLogicalPosition} [block]
 */
export async function goTo(index, block = "center") {
  const passage = await loadPassage(index);
  if (!passage) return;
  const isTall = passage.offsetHeight > innerHeight / 2;
  passage.scrollIntoView({ block: isTall ? "start" : block });
  makeCurrent(passage);
  if (!document.activeElement?.closest("#find")) passage.focus({ preventScroll: true });
}

/** Shows where the reader is, in the address and in the outline. */
function notePlace() {
  const shown = isInView(currentPassage()) ? currentPassage() : topPassage();
  if (!shown) return;
  const index = Number(shown.dataset.index);
  history.replaceState(null, "", index > 0 ? `?at=${index}` : location.pathname);
  markInOutline(index);
}

/** @param {number} index */
function markInOutline(index) {
  const links = findAll(document, "#outline a");
  const link = links.findLast(({ dataset }) => Number(dataset.first) <= index);
  document.querySelector("#outline [aria-current]")?.removeAttribute("aria-current");
  if (!link) return;
  link.setAttribute("aria-current", "location");
  const outline = byId("outline");
  const offset = link.offsetTop - outline.scrollTop;
  if (offset < 0 || offset > outline.clientHeight - link.offsetHeight) {
    outline.scrollTop = link.offsetTop - outline.clientHeight / 3;
  }
}

export async function loadOverview() {
  const turn = ++overviewTurn;
  const html = await fetchFragment(pageData.overview, {
    at: Math.max(startingIndex(), 0),
    version: pageData.version,
  });
  if (turn !== overviewTurn) return;
  const scrolled = document.getElementById("outline")?.scrollTop ?? 0;
  // On a narrow screen it stands above the text.
  keepingPlace(() => fill(byId("overview"), html));
  document.getElementById("outline")?.scrollTo({ top: scrolled });
  notePlace();
}

async function openAtAddress() {
  history.scrollRestoration = "manual";
  drawCurrent();
  if (asked.has("at")) await goTo(Math.min(Number(asked.get("at")), Number(pageData.last)));
  currentPassage()
    ?.querySelector(`[data-function="${Number(asked.get("function"))}"]`)
    ?.classList.add("sought");
  await loadOverview();
}

sheet.addEventListener("filled", drawCurrent);
on("pointerdown", "#sheet .passage", makeCurrent);
on("focusin", "#sheet .passage", makeCurrent);
on("click", "#outline a", (link, event) => {
  event.preventDefault();
  goTo(Number(link.dataset.first), "start").catch(report);
});
addEventListener("scroll", () => {
  clearTimeout(settling);
  settling = setTimeout(notePlace, SETTLED_MS);
});
openAtAddress().catch(report);
