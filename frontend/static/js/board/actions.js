/**
 * What the buttons and dialogs do to the chosen rows.
 *
 * `data-acts` names a route. A button sends its `data-body` there, and a form its fields. After one
 * that `data-settles` its rows, the next row that waits becomes the current one. `data-asks` opens
 * a dialog, in which parts with `data-for` are only for a "file" or only for a "transaction".
 */
import { byId, dialog, findAround, isComposing, on, openDialog } from "../dom.js";
import { act, inTurn, SAVED_TAKEN } from "../steps.js";
import { goTo, moveOn } from "./cursor.js";
import { isBeingWrittenIn } from "./panel.js";
import { choicesShown, startPicking } from "./picker.js";
import { chosen, current, idOf, reloadRows, rows, rowWith, tick, ticked } from "./rows.js";

/**
 * The rows that a dialog is about, or one of their names.
 * @typedef {{ids: number[], name?: DOMStringMap}} Subject
 */

const MOST_NAMED = 4;
const FOR_ONE_ROW = ["correct", "rename", "split", "move"];

/** @type {Subject} */
let subject = { ids: [] };

/**
 * By a dialog's id, the request that it makes. Any other sends its fields, with the rows' ids.
 * @type {Record<string, (fields: FormData, subject: Subject) => object>}
 */
const BODIES = {
  add: (fields) => Object.fromEntries(fields),
  correct: (fields, { ids }) => ({ functions: ids, ...changesIn(fields) }),
  merge: (fields, { ids }) => ({
    functions: ids,
    into: fields.get("target"),
    relation: fields.get("relation"),
  }),
  move: (fields, { name }) => {
    const moved = { names: [name?.nameId], revision: name?.revision };
    if (fields.has("alone")) return moved;
    return { ...moved, to: fields.get("target"), role: fields.get("role") };
  },
  split: (fields, { ids }) => ({ function: ids[0], parts: partsIn(fields) }),
};

/**
 * Picks the fields that differ from the row's. The others then clash with nobody.
 * @param {FormData} fields
 */
function changesIn(fields) {
  const shown = rowWith(subject.ids[0])?.dataset ?? {};
  return Object.fromEntries([...fields].filter(([name, value]) => shown[name] !== value));
}

/** @param {FormData} fields */
function partsIn(fields) {
  const kinds = fields.getAll("kind");
  const parts = fields
    .getAll("name")
    .map((name, at) => ({ name: String(name).trim(), kind: kinds[at] }));
  return parts.filter((part) => part.name);
}

/** @param {number[]} ids */
const rowsWith = (ids) => rows().filter((row) => ids.includes(idOf(row)));

/** @param {number[]} ids */
const revisionsOf = (ids) => rowsWith(ids).map((row) => row.dataset.revision);

/** @param {HTMLElement[]} some */
function areTheChosen(some) {
  const all = chosen();
  return some.length === all.length && some.every((row) => all.includes(row));
}

/**
 * Shows the rows as settled at once, and moves on while the step is saved.
 * @param {HTMLElement} source
 * @param {number[]} ids
 * @param {object} body
 */
async function send(source, ids, body) {
  const acted = rowsWith(ids);
  const tickedIds = ticked()
    .map(idOf)
    .filter((id) => ids.includes(id));
  const movesOn = "settles" in source.dataset && areTheChosen(acted) && !isBeingWrittenIn();
  let seen = revisionsOf(ids);
  const saved = act(source.dataset.acts ?? "", () => {
    seen = revisionsOf(ids);
    return { revision: seen.join(","), ...body };
  });
  tick(acted, false);
  for (const row of acted) row.setAttribute("aria-busy", "true");
  if (movesOn) moveOn(acted[acted.length - 1]);

  const step = await saved;
  for (const row of acted) row.removeAttribute("aria-busy");
  if (step !== undefined && step !== SAVED_TAKEN) return step;

  if (step === undefined && ids.length > 0) await inTurn(() => reloadRows(ids)).catch(() => {});
  // A row that a colleague has changed stays unticked.
  const unchanged = rowsWith(tickedIds).filter((row) => seen.includes(row.dataset.revision));
  tick(unchanged, true);
  const [first] = rowsWith(ids);
  if (movesOn && first && !openDialog()) goTo(first);
  return step;
}

/**
 * Does to these rows what the button stands for.
 * @param {HTMLElement} button
 * @param {HTMLElement[]} some
 */
function press(button, some) {
  const { asks, body = "{}" } = button.dataset;
  if (some.length === 0 && asks !== "add") return;
  if (asks) return openDialogFor(asks, some, button.dataset);
  const ids = some.map(idOf);
  send(button, ids, { functions: ids, ...JSON.parse(body) });
}

/** @type {(id: string, some: HTMLElement[], button: DOMStringMap) => void} */
function openDialogFor(id, some, button) {
  const about = FOR_ONE_ROW.includes(id) ? rows("[aria-current]") : some;
  const form = prepareDialog(id, id === "add" ? [] : about);
  const picker = /** @type {HTMLElement | null} */ (form.querySelector(".picker"));
  if (button.nameId) {
    subject.name = { ...button };
    form.querySelector("[data-subject]")?.replaceChildren(button.name ?? "");
  }
  if (picker) startPicking(picker, subject.ids, button.name ?? "");
  dialog(id).showModal();
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
}

/**
 * Sets a dialog up for these rows.
 * @param {string} id
 * @param {HTMLElement[]} some
 */
export function prepareDialog(id, some) {
  const form = /** @type {HTMLFormElement} */ (dialog(id).querySelector("form"));
  const { name = "", kind, category } = some[0]?.dataset ?? {};
  subject = { ids: some.map(idOf) };
  form.reset();
  // Splitting starts with two parts, and typing has added the others.
  for (const extra of form.querySelectorAll("#parts > :nth-child(n + 3)")) extra.remove();
  const names = some.slice(0, MOST_NAMED).map((row) => row.dataset.name);
  if (some.length > MOST_NAMED) names.push(`… (${some.length})`);
  form.querySelector("[data-subject]")?.replaceChildren(names.join(" · "));
  for (const part of form.querySelectorAll("[data-for]")) {
    const isForOthers = part.getAttribute("data-for") !== category;
    part.toggleAttribute("hidden", isForOthers);
    part.toggleAttribute("disabled", isForOthers);
  }
  const nameField = /** @type {HTMLInputElement | null} */ (form.querySelector("[name=name]"));
  if (nameField) nameField.value = name;
  for (const choice of form.querySelectorAll("select")) {
    if (choice.name === "kind" && kind) choice.value = kind;
  }
  return form;
}

/** @type {(form: HTMLFormElement, submitter: HTMLElement | null) => Promise<void>} */
async function submit(form, submitter) {
  const holder = /** @type {HTMLDialogElement} */ (form.closest("dialog"));
  if (form.querySelector(".picker")) {
    await choicesShown();
    const hasTarget =
      form.querySelector("[name=target]:checked") || submitter?.getAttribute("name") === "alone";
    if (!holder.open || !hasTarget) return;
  }
  const asked = subject;
  const fields = new FormData(form, submitter);
  const body = BODIES[holder.id]?.(fields, asked) ?? {
    functions: asked.ids,
    ...Object.fromEntries(fields),
  };
  const hasTyping = holder.open && form.querySelector("[name=name], [name=note]") !== null;
  holder.close();
  current()?.focus({ preventScroll: true });
  const step = await send(form, asked.ids, body);
  if (step === SAVED_TAKEN) return;
  if (step && holder.id === "add") {
    document.dispatchEvent(new CustomEvent("function-added", { detail: step }));
  }
  // What was typed is not lost to a refusal, whose reason moves into the dialog.
  const hasMovedOn = subject !== asked || openDialog() !== null;
  if (step === undefined && hasTyping && !hasMovedOn) {
    holder.append(byId("toast"));
    holder.showModal();
  }
}

on("click", "button:is([data-acts], [data-asks])", (button) => press(button, chosen()));
on("click", "[data-presses]", (button) => {
  press(byId(button.dataset.presses ?? ""), [findAround(button, "tr")]);
});
on("submit", "form[data-acts]", (form, event) => {
  event.preventDefault();
  submit(/** @type {HTMLFormElement} */ (form), event.submitter);
});
on("keydown", "#reject [name=note]", (_, event) => {
  if (event.key !== "Enter" || isComposing(event)) return;
  event.preventDefault();
  byId("other-reason").click();
});
// Typing in the last part of a split adds another.
on("input", "#parts > :last-child input", (field) => {
  const last = /** @type {HTMLElement} */ (field.parentElement);
  const next = /** @type {HTMLElement} */ (last.cloneNode(true));
  for (const input of next.querySelectorAll("input")) input.value = "";
  for (const choice of next.querySelectorAll("select")) {
    choice.value = last.querySelector("select")?.value ?? "";
  }
  last.after(next);
});
on("click", "#confirm-rest", (button) => {
  dialog("finish").close();
  act(button.dataset.api ?? "", { all_open: "all", verdict: "confirmed" });
});
