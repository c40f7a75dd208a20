/** Brings a page up to date in place, keeping its scroll position, its focus and what was typed. */
import { FIRST_SERVER_ERROR, isSignInPage } from "./api.js";
import { byId, htmx, openDialog } from "./dom.js";
import { noteCaret } from "./drafts.js";
import { fieldsIn, isChanged } from "./fields.js";

const DONE_JOB_SHOWN_MS = 2000;

/**
 * @param {string} url
 * @param {Element} target
 * @param {string} [swap]
 * @returns {Promise<void>}
 */
export const loadInto = (url, target, swap = "innerHTML") =>
  htmx.ajax("GET", url, { source: target, target, swap });

let turn = 0;
let latest = Promise.resolve();
let renew = () => replaceContent(++turn);

/**
 * Lets a page bring itself up to date piece by piece.
 * @param {() => Promise<void>} ownWay
 */
export function refreshWith(ownWay) {
  renew = ownWay;
}

/**
 * Loads the content again, unless a `data-keeps-state` says that the page's script sees to that.
 * @param {Element} [source] If it lies in a part with a `data-source`, only that part is loaded.
 */
export async function refresh(source) {
  const part = source?.closest("[data-source]");
  // A failure has been reported by then.
  if (part)
    return loadInto(part.getAttribute("data-source") ?? "", part, "outerHTML").catch(() => {});
  if (document.querySelector("[data-keeps-state]")) return;
  latest = renew();
  return latest;
}

/** @type {(ownTurn: number) => Promise<void>} */
async function replaceContent(ownTurn) {
  const page = await freshPage();
  if (ownTurn !== turn) return latest;
  if (page === null) return;
  const open = openDialog();
  if (open) return open.addEventListener("close", refreshAfterDialog, { once: true });

  const scrolled = [...document.querySelectorAll("[data-keeps-scroll]")].map(
    ({ id, scrollTop }) => ({ id, scrollTop }),
  );
  noteCaret();
  // The project's name stands outside the main part, and an import can change it.
  const parts = { select: "#main > *", selectOOB: "#project-name" };
  htmx.swap(byId("main"), page, { swapStyle: "innerHTML" }, parts);
  for (const { id, scrollTop } of scrolled) {
    document.getElementById(id)?.scrollTo({ top: scrollTop });
  }
  document.dispatchEvent(new Event("refreshed"));
}

const refreshAfterDialog = () => refresh();

/** @returns {Promise<string | null>} null if the old page is better than what came */
async function freshPage() {
  try {
    const response = await fetch(location.href);
    if (response.status >= FIRST_SERVER_ERROR || isSignInPage(response.url)) return null;
    return await response.text();
  } catch {
    return null;
  }
}

/** Whether the person is in the middle of something that a refresh would disturb. */
function isBusy() {
  const inputs = [...byId("main").querySelectorAll("input")];
  const hasFiles = inputs.some((input) => input.files?.length);
  const isSearching = inputs.some((input) => input.type === "search" && isChanged(input));
  return (
    hasFiles ||
    isSearching ||
    fieldsIn(document).some(isChanged) ||
    document.querySelector(".menu[open]") !== null
  );
}

/**
 * Refreshes when a job ends, unless the person is busy. What someone is typing or ticking matters
 * more than fresh figures.
 * @param {HTMLElement} job
 */
export function refreshWhenIdle(job) {
  document.dispatchEvent(new Event("job-ended"));
  if (!isBusy()) refresh();
  if (job.dataset.state === "done") setTimeout(() => job.remove(), DONE_JOB_SHOWN_MS);
}
