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
  const waiting = rows("[data-waits]:not([aria-busy])");
  // Among rows that need no verdict, each is looked at in turn.
  const next =
    "waits" in last.dataset ? (below.find((row) => waiting.includes(row)) ?? waiting[0]) : below[0];
  if (next) return goTo(next);
  if (!("waits" in last.dataset)) return;
  inTurn(async () => {
    const waitsElsewhere =
      rows("[data-waits]").length === 0 && Number(byId("waiting").textContent) > 0;
    if (waitsElsewhere && "shrinks" in byId("board").dataset) await refresh();
    else if (waitsElsewhere && pageLink(1)) {
      location.assign(addressOf(/** @type {HTMLAnchorElement} */ (pageLink(1))));
    }
  });
}

/** @type {(way: 1 | -1) => HTMLAnchorElement | null} */
const pageLink = (way) => document.querySelector(`.pager [rel=${way > 0 ? "next" : "prev"}]`);

/** @param {1 | -1} way */
function turnPage(way) {
  const link = pageLink(way);
  if (link) inTurn(async () => location.assign(addressOf(link) + (way < 0 ? "#last" : "")));
}

/**
 * In a list of only those that wait, the rows that were settled here have left, so the next page begins earlier.
 * @param {HTMLAnchorElement} link
 */
export function addressOf(link) {
  const url = new URL(link.href);
  if (link.rel === "next" && "shrinks" in byId("board").dataset) {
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

/** So that a reload, or the way back from a passage, finds the same row. */
export function noteInAddress() {
  const url = new URL(location.href);
  url.searchParams.set("function", current()?.dataset.function ?? "");
  url.hash = "";
  if (current()) history.replaceState(null, "", url);
}
