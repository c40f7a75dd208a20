/** The review board: verdicts on one name or on all that are ticked, and the evidence beside them. */
import { byId, dialog, element, on, showState } from "./dom.js";
import { note } from "./drafts.js";
import { fieldsIn, isChanged } from "./fields.js";

/** @type {any} */
const { htmx } = window;

/** @param {string} selector */
const all = (selector) => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);
const ticked = () => all(".item:has(input:checked)");

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (dialog("verdict").querySelector(`[name=${name}]`));

/** There the evidence lies over the table. */
const isNarrow = () => matchMedia("(max-width: 1000px)").matches;

let place = -1;

/** @param {HTMLElement[]} items */
const revisionOf = (items) => items.map((item) => item.dataset.revision).join(",");

/**
 * @param {HTMLElement} button
 * @param {HTMLElement[]} seen the names that the verdict may change
 * @param {object} verdict
 */
function send(button, seen, verdict) {
  const values = { ...verdict, revision: revisionOf(seen) };
  // forms.js reports a failure.
  htmx.ajax("POST", byId("board").dataset.api, { source: button, values }).catch(() => {});
}

/**
 * @param {string} verdict
 * @param {HTMLElement[]} items
 */
function askForDetails(verdict, items) {
  const form = /** @type {HTMLFormElement} */ (dialog("verdict").querySelector("form"));
  const hidden = (/** @type {string} */ name, value = "") => element("input", { type: "hidden", name, value });
  form.reset();
  form.dataset.revision = revisionOf(items);
  showState(form, verdict);
  byId("verdict-fields").replaceChildren(hidden("verdict", verdict), ...items.map((item) => hidden("items", item.dataset.item)));
  byId("verdict-names").textContent = items.slice(0, 20).map((item) => item.dataset.name).join(" · ") + (items[20] ? " …" : "");
  const { other, name } = items[0].dataset;
  field("name").value = other ?? (verdict === "corrected" ? name : "") ?? "";
  showTarget();
  dialog("verdict").showModal();
}

function showTarget() {
  const isNeeded = field("verdict").value !== "rejected" || all("#verdict [data-has-target]:checked").length > 0;
  byId("verdict-target").hidden = field("name").disabled = !isNeeded;
}

function showTicks() {
  const isNoneTicked = ticked().length === 0;
  for (const button of all("#bulk button")) button.disabled = isNoneTicked;
}

/** Moves on to the next name that waits, so that a review can be done without hunting for it. */
function showNextOpen() {
  if (isNarrow() || !document.getElementById("board")) return;
  if (fieldsIn(byId("evidence")).some(isChanged)) return; // A comment is being written.
  const items = all(".item");
  const next = items.slice(Math.max(place, 0)).find((item) => "open" in item.dataset) ?? (place < 0 ? items[0] : null);
  const name = /** @type {HTMLElement | null | undefined} */ (next?.querySelector(".name"));
  if (place >= 0) name?.focus({ preventScroll: true });
  name?.click();
}

on("click", "[data-verdict]", (button) => {
  const item = /** @type {HTMLInputElement | null} */ (button.closest(".item"));
  const items = item ? [item] : ticked();
  const verdict = button.dataset.verdict ?? "";
  place = all(".item").indexOf(items[0]);
  if (verdict && verdict !== "confirmed") askForDetails(verdict, items);
  else send(button, items, { verdict, items: items.map((each) => each.dataset.item) });
});
on("click", "[data-settles]", (button) => {
  const { as, settles, into } = button.dataset;
  const pair = /** @type {HTMLElement[]} */ ([...(button.closest("tr")?.querySelectorAll(".item") ?? [])]);
  send(button, pair, { verdict: as, items: [settles], name: into });
});
on("click", ".item .name", (name) => {
  for (const each of all(".item .name")) each.setAttribute("aria-current", String(each === name));
});
on("change", "#verdict select", showTarget);
on("change", ".item input", showTicks);
on("change", "#choose-all", (box) => {
  for (const each of all(".item[data-open] input")) {
    each.checked = /** @type {HTMLInputElement} */ (box).checked;
    note(each);
  }
  showTicks();
});
on("click", "[data-closes-evidence]", () => byId("evidence").replaceChildren());
for (const show of [showTicks, showNextOpen]) {
  document.addEventListener("refreshed", show);
  window.addEventListener("load", show);
}
