/** Saves what is edited in the panel. */
import { byId, on } from "../dom.js";
import { report } from "../messages.js";
import { whenStepped } from "../steps.js";
import { act } from "./actions.js";
import { follow } from "./following.js";
import { remember } from "./history.js";
import { urls, within } from "./markup.js";
import { isTypedIn } from "./panel.js";

/** @type {(inside: HTMLElement, changes: Record<string, unknown>) => Promise<unknown>} */
function change(inside, changes) {
  const ids = [
    Number(/** @type {HTMLElement} */ (inside.closest("[data-function]")).dataset.function),
  ];
  const section = /** @type {HTMLElement} */ (inside.closest("[data-revision]"));
  const { revision } = section.dataset;
  return act(urls.edits, () => [{ functions: ids, revision, ...changes }], { ids });
}

/** @param {HTMLElement} control */
async function saveText(control) {
  const field = /** @type {HTMLTextAreaElement} */ (control);
  const { value, defaultValue } = field;
  const lines = value
    .split(/[\n\t]/)
    .map((line) => line.trim())
    .filter(Boolean);
  field.defaultValue = value;
  if (await change(field, { [field.name]: "isList" in field.dataset ? lines : value })) return;
  restoreUnsaved(field.id, field.closest("[data-function]"), value, defaultValue);
}

/** @type {(id: string, owner: Element | null, typed: string, saved: string) => void} */
function restoreUnsaved(id, owner, typed, saved) {
  const field = /** @type {HTMLTextAreaElement | null} */ (owner?.querySelector(`#${id}`));
  if (!field) return;
  if (field.defaultValue === typed) field.defaultValue = saved;
  field.value = typed;
}

/** @param {HTMLElement} section */
function usesIn(section) {
  return within(section, "[data-use]").map((use) => ({
    file: Number(use.dataset.use),
    writes: /** @type {HTMLSelectElement} */ (use.querySelector("select")).value === "writes",
  }));
}

/** @type {(control: HTMLElement, added?: object[]) => void} */
function saveUses(control, added = []) {
  const section = /** @type {HTMLElement} */ (control.closest("section"));
  if (control.matches(".drop-use")) control.closest("[data-use]")?.remove();
  const uses = [...usesIn(section), ...added];
  // The next change must start from this one's result.
  section.inert = true;
  change(section, { uses });
}

on("focusout", "#panel [data-field]", (field) => isTypedIn(field) && saveText(field));
on("click", "#panel [data-counts]", (button) => {
  const { counts } = button.dataset;
  return counts === "uses" ? saveUses(button) : saveText(byId(`field-${counts}`));
});
on("click", "#panel .drop-use", (button) => saveUses(button));
on("change", "#panel [data-use] select", (select) => saveUses(select));
on("change", "#add-use", (select, { target }) => {
  if (target.value) {
    saveUses(select, [{ file: Number(target.value), writes: "writes" in select.dataset }]);
  }
});

// Evidence, findings and the baseline's link are ordinary forms.
whenStepped((step) => {
  const search = document.getElementById("passage-search");
  if (search instanceof HTMLInputElement) search.value = "";
  remember([step]);
  return follow(step.functions).catch(report);
});
