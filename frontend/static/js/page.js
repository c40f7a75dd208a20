/**
 * What every page does. Forms post to the API through htmx; when one succeeds, the page goes to its `data-then`,
 * shows its `data-reveal`, or else refreshes and says its `data-tells`. These attributes may name fields of the
 * answer in {braces}.
 * A post from an element with `data-previews` changes nothing, so the page stays as it is.
 */
import { ApiError, complain, tell, withdrawComplaint } from "./api.js";
import { dialog, on } from "./dom.js";
import { refresh, refreshWhenIdle, typedFields } from "./refresh.js";

/**
 * @param {string} template
 * @param {string} body
 */
const filled = (template, body) => template.replace(/{(\w+)}/g, (_, field) => JSON.parse(body)[field]);

/** @param {string} secret */
function reveal(secret) {
  const input = /** @type {HTMLInputElement} */ (document.querySelector(".secret input"));
  input.value = secret.startsWith("/") ? location.origin + secret : secret;
  input.parentElement?.removeAttribute("hidden");
  input.focus();
  input.select();
}

document.addEventListener("htmx:afterRequest", async (/** @type {any} */ { detail }) => {
  const { xhr, successful, requestConfig } = detail;
  const source = /** @type {HTMLElement} */ (requestConfig.elt);
  if (!successful) {
    if (!("quiet" in source.dataset)) complain(new ApiError(xhr.status, xhr.responseText).message);
    // A control that saves as it changes must not go on showing what was refused.
    if (source instanceof HTMLFormElement && source.getAttribute("hx-trigger") === "change") source.reset();
    return;
  }
  if (requestConfig.verb === "get") return;
  withdrawComplaint();
  if ("previews" in source.dataset) return;
  const { then, reveal: secret, tells } = source.dataset;
  if (then === "") location.reload();
  else if (then) location.assign(filled(then, xhr.responseText));
  else {
    await refresh(source);
    if (secret) reveal(filled(secret, xhr.responseText));
    if (tells) tell(filled(tells, xhr.responseText));
  }
});

// By the second click of a double click, the button may already have turned into its opposite.
document.addEventListener("click", (event) => {
  const isRepeat = event.detail > 1 && event.target instanceof Element && event.target.closest("[data-tells]");
  if (isRepeat) event.stopPropagation();
}, { capture: true });

// A fragment that was asked for after the session ended arrives as the sign-in page.
document.addEventListener("htmx:beforeSwap", (/** @type {any} */ { detail }) => {
  if (new URL(detail.xhr.responseURL).searchParams.has("next")) {
    detail.shouldSwap = false;
    if (!document.querySelector("[data-keeps-state]")) location.reload();
  }
});

on("htmx:afterSwap", "dialog", (target) => /** @type {HTMLDialogElement} */ (target).showModal());
on("htmx:afterSwap", "[data-in-address]", (_, { detail }) => history.replaceState(null, "", new URL(detail.xhr.responseURL).search));
on("htmx:afterSwap", ".job:not([hx-get])", refreshWhenIdle);
on("htmx:confirm", "[data-if-typing]", (button, event) => {
  if (typedFields().length === 0) return;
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

// On a phone the project's menu is one row that scrolls.
document.querySelector(".side [aria-current=page]")?.scrollIntoView({ block: "nearest", inline: "center" });

on("click", "[data-opens]", (button) => dialog(button.dataset.opens ?? "").showModal());
on("click", "[data-closes]", (button) => button.closest("dialog")?.close());
on("change", "[data-submits]", (control) => control.closest("form")?.requestSubmit());
on("click", "html", (_, event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(event.target) || event.target.closest("a, [formaction]")) menu.removeAttribute("open");
  }
});
on("click", "#theme", () => {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
  document.cookie = `dex_theme=${root.theme}; path=${document.body.dataset.home}; max-age=31536000; samesite=lax`;
});
