/** What every page does. */
import "./clicks.js";
import "./forms.js";
import { dialog, isComposing, on } from "./dom.js";
import { fieldsIn, isChanged } from "./fields.js";
import { complain } from "./messages.js";
import { refreshWhenIdle } from "./refresh.js";

const SPACE_AFTER_LINK_PX = 60;
const A_YEAR_IN_SECONDS = 365 * 24 * 60 * 60;

// A dialog opens when it is filled, unless the part that came is marked `data-opens-nothing`.
on("htmx:afterSwap", "dialog", (holder, { target }) => {
  if ("opensNothing" in target.dataset) return;
  /** @type {HTMLDialogElement} */ (holder).showModal();
});
on("htmx:afterSwap", "[data-in-address]", (_, { detail }) =>
  history.replaceState(null, "", new URL(detail.xhr.responseURL).search),
);
// A job that has stopped polling has ended.
on("htmx:afterSwap", ".job:not([hx-get])", refreshWhenIdle);
on("htmx:confirm", "[data-if-typing]", (button, event) => {
  if (!fieldsIn(document).some(isChanged)) return;
  event.preventDefault();
  complain(button.dataset.ifTyping ?? "");
});
on("htmx:confirm", "form:has([data-max-bytes])", (form, event) => {
  const input = /** @type {HTMLInputElement} */ (form.querySelector("[data-max-bytes]"));
  if ((input.files?.[0]?.size ?? 0) > Number(input.dataset.maxBytes)) {
    event.preventDefault();
    complain(input.dataset.tooLarge ?? "");
  }
});

// On a phone the project's menu is one row that scrolls, and so are its tabs.
for (const link of document.querySelectorAll(":is(.side, .place) [aria-current=page]")) {
  const hiddenBy = link.getBoundingClientRect().right - innerWidth;
  link.parentElement?.scrollBy({ left: hiddenBy + SPACE_AFTER_LINK_PX });
}

on("click", "[data-opens]", (button) => dialog(button.dataset.opens ?? "").showModal());
on("click", "[data-closes]", (button) => {
  button.closest("form")?.reset();
  button.closest("dialog")?.close();
});
// The Enter that ends a composition chooses characters, and must not send the form.
on("keydown", "input", (_, event) => {
  if (event.key === "Enter" && isComposing(event)) event.preventDefault();
});
// Whoever sends a comment with the mouse goes on typing in its field, not on the page's keys.
on("submit", "[data-source] form", (form) => fieldsIn(form)[0]?.focus());
// The same file can be dropped again after a refusal.
on("htmx:afterRequest", "form:has(.drop)", (form) => /** @type {HTMLFormElement} */ (form).reset());
on("change", "[data-submits]", (control) => control.closest("form")?.requestSubmit());
// A menu closes on a click outside it, or on one of its choices.
on("click", "html", (_, event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(event.target) || event.target.closest("a, [formaction]")) {
      menu.removeAttribute("open");
    }
  }
});
on("click", "#theme", () => {
  const root = document.documentElement.dataset;
  const isDark = root.theme
    ? root.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
  const scope = `path=${document.body.dataset.home}; max-age=${A_YEAR_IN_SECONDS}; samesite=lax`;
  document.cookie = `dex_theme=${root.theme}; ${scope}`;
});
