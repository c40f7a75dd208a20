/** Moves through the list, and on to its other pages. */
import { byId } from "../dom.js";
import { refresh } from "../refresh.js";
import { inTurn } from "../steps.js";
import { current, makeCurrent, rows, rowWith } from "./rows.js";

/** @param {HTMLElement} row */
export function goTo(row) {
  makeCurrent(row);
  row.scrollIntoView({ block: "nearest" });
}

/** @param {1 | -1} way */
export function move(way) {
  const row = rows()[rows().indexOf(/** @type {HTMLElement} */ (current())) + way];
  if (row) goTo(row);
  else turnPage(way);
}

/**
 * Goes to the next row that waits, so that a review needs no hunting.
 * @param {HTMLElement} last the last row that was settled
 */
export function moveOn(last) {
  const below = rows().slice(rows().indexOf(last) + 1);
  if (!("waits" in last.dataset)) {
    // Among rows that need no verdict, each is looked at in turn.
    if (below.length > 0) goTo(below[0]);
    return;
  }
  const waiting = rows("[data-waits]:not([aria-busy])");
  const next = below.find((row) => waiting.includes(row)) ?? waiting[0];
  if (next) goTo(next);
  else inTurn(goToRowsThatWaitElsewhere);
}

async function goToRowsThatWaitElsewhere() {
  if (rows("[data-waits]").length > 0 || Number(byId("waiting").textContent) === 0) return;
  const nextPage = pageLink(1);
  if (showsOnlyWaiting()) await refresh();
  else if (nextPage) location.assign(addressOf(nextPage));
}

const showsOnlyWaiting = () => "shrinks" in byId("board").dataset;

/** @type {(way: 1 | -1) => HTMLAnchorElement | null} */
const pageLink = (way) => document.querySelector(`.pager [rel=${way > 0 ? "next" : "prev"}]`);

/** @param {1 | -1} way */
function turnPage(way) {
  const link = pageLink(way);
  if (link) inTurn(async () => location.assign(addressOf(link) + (way < 0 ? "#last" : "")));
}

/**
 * Where a link of the pager should lead.
 * In a list of only those that wait, the rows that were settled here have left, so the next page
 * begins earlier.
 * @param {HTMLAnchorElement} link
 */
export function addressOf(link) {
  const url = new URL(link.href);
  if (link.rel === "next" && showsOnlyWaiting()) {
    const offset = Number(url.searchParams.get("offset")) - rows(":not([data-waits])").length;
    url.searchParams.set("offset", String(Math.max(offset, 0)));
  }
  return url.href;
}

/** The row that the address names, or else the first that waits. */
export function firstRow() {
  const named = rowWith(new URLSearchParams(location.search).get("function"));
  if (location.hash === "#last") return rows().at(-1);
  return named ?? rows("[data-waits]")[0] ?? rows()[0];
}

/** Puts the current row in the address, for a reload or the way back from a passage. */
export function noteInAddress() {
  const url = new URL(location.href);
  url.searchParams.set("function", current()?.dataset.function ?? "");
  url.hash = "";
  if (current()) history.replaceState(null, "", url);
}
