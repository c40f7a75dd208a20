/** Brings a page up to date in place, keeping its scroll position and focus. */
import { byId } from "./dom.js";

/** @type {any} */
const { htmx } = window;

/**
 * @param {string} url
 * @param {Element} target
 * @param {string} [swap]
 * @returns {Promise<void>}
 */
export const load = (url, target, swap = "innerHTML") => htmx.ajax("GET", url, { source: target, target, swap });

let latest = 0;

/** @param {Element} [source] If it lies in a part with a `data-source` of its own, only that part is loaded again. */
export async function refresh(source) {
  const part = source?.closest("[data-source]");
  if (part) return load(part.getAttribute("data-source") ?? "", part, "outerHTML");
  if (document.querySelector("[data-keeps-state]")) return;

  const turn = ++latest;
  const page = await (await fetch(location.href)).text();
  if (turn !== latest) return;
  const kept = typedFields().filter((field) => field.id && !source?.contains(field));
  const scrolled = [...document.querySelectorAll("[data-keeps-scroll]")].map(({ id, scrollTop }) => ({ id, scrollTop }));
  htmx.swap(byId("main"), page, { swapStyle: "innerHTML" }, { select: "#main > *" });
  for (const { id, scrollTop } of scrolled) document.getElementById(id)?.scrollTo({ top: scrollTop });
  for (const { id, value } of kept) Object.assign(document.getElementById(id) ?? {}, { value });
  document.dispatchEvent(new Event("refreshed"));
}

const fields = () => /** @type {HTMLInputElement[]} */ ([...byId("main").querySelectorAll("input, textarea")]);

/** The fields that hold something which has not been sent. */
export const typedFields = () => fields().filter((field) => field.type !== "file" && field.value !== field.defaultValue && field.type !== "checkbox");

function isBusy() {
  const isTicked = fields().some((field) => field.checked !== field.defaultChecked || field.files?.length);
  return isTicked || typedFields().length > 0 || document.querySelector("dialog[open], .menu[open]") !== null;
}

/**
 * For when a job ends. What someone is typing or ticking matters more than fresh figures.
 * @param {HTMLElement} job
 */
export function refreshWhenIdle(job) {
  document.dispatchEvent(new Event("job-ended"));
  if (!isBusy()) refresh();
  if (job.dataset.state === "done") setTimeout(() => job.remove(), 2000);
}
