/** Saves what is edited in the panel. */
import { byId, findAll, findAround, on } from "../dom.js";
import { report } from "../messages.js";
import { whenStepped } from "../steps.js";
import { saveAction } from "./actions.js";
import { followRows } from "./following.js";
import { rememberAction } from "./history.js";
import { urls } from "./markup.js";
import { isTypedIn } from "./panel.js";

/** @type {(inside: HTMLElement, changes: Record<string, unknown>) => Promise<unknown>} */
function saveChanges(inside, changes) {
  const ids = [Number(findAround(inside, "[data-function]").dataset.function)];
  const { revision } = findAround(inside, "[data-revision]").dataset;
  return saveAction(urls.edits, () => [{ functions: ids, revision, ...changes }], { ids });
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
  const changes = { [field.name]: "isList" in field.dataset ? lines : value };
  if (await saveChanges(field, changes)) return;
  restoreUnsaved(field.id, field.closest("[data-function]"), value, defaultValue);
}

/**
 * Puts back what was typed and refused, so that it counts as unsaved.
 * @type {(id: string, owner: Element | null, typed: string, saved: string) => void}
 */
function restoreUnsaved(id, owner, typed, saved) {
  const field = /** @type {HTMLTextAreaElement | null} */ (owner?.querySelector(`#${id}`));
  if (!field) return;
  if (field.defaultValue === typed) field.defaultValue = saved;
  field.value = typed;
}

/** @param {HTMLElement} section */
function usesIn(section) {
  return findAll(section, "[data-use]").map((use) => ({
    file: Number(use.dataset.use),
    writes: /** @type {HTMLSelectElement} */ (use.querySelector("select")).value === "writes",
  }));
}

/** @type {(control: HTMLElement, added?: object[]) => void} */
function saveUses(control, added = []) {
  const section = findAround(control, "section");
  if (control.matches(".drop-use")) control.closest("[data-use]")?.remove();
  const uses = [...usesIn(section), ...added];
  // The next change must start from this one's result.
  section.inert = true;
  saveChanges(section, { uses });
}

on("focusout", "#panel [data-field]", (field) => {
  if (isTypedIn(field)) saveText(field);
});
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
  rememberAction([step]);
  return followRows(step.functions).catch(report);
});
