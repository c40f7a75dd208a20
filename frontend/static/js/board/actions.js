/**
 * What the buttons and dialogs do to the chosen rows.
 *
 * `data-acts` names a route. A button sends its `data-body` there, and a form its fields. After one that
 * `data-settles` its rows, the next row that waits becomes the current one. `data-asks` opens a dialog, in which
 * parts with `data-for` are only for a "file" or only for a "transaction".
 */
import { byId, dialog, on } from "../dom.js";
import { act, inTurn } from "../steps.js";
import { goTo, moveOn } from "./cursor.js";
import { isBeingWrittenIn } from "./panel.js";
import { choicesShown, startPicking } from "./picker.js";
import { chosen, current, idOf, reload, rows, rowWith, tick, ticked } from "./rows.js";

/** @typedef {{ids: number[], name?: DOMStringMap}} Subject The rows that a dialog is about, or one of their names. */

const MOST_NAMED = 4;
const FOR_ONE_ROW = ["correct", "rename", "split", "move"];

/** @type {Subject} */
let subject = { ids: [] };

/** @type {Record<string, (fields: FormData, subject: Subject) => object>} */
const BODIES = {
  add: (fields) => Object.fromEntries(fields),
  correct: (fields, { ids }) => ({ functions: ids, ...changesIn(fields) }),
  merge: (fields, { ids }) => ({
    functions: ids,
    into: fields.get("target"),
    relation: fields.get("relation"),
  }),
  move: (fields, { name }) => ({
    names: [name?.nameId],
    revision: name?.revision,
    ...(fields.has("alone") ? {} : { to: fields.get("target"), role: fields.get("role") }),
  }),
  split: (fields, { ids }) => ({ function: ids[0], parts: partsIn(fields) }),
};

/** @param {FormData} fields What is as it was is left out, so that it clashes with nobody. */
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

/**
 * Shows the rows as settled at once, and moves on while the step is saved.
 * @param {HTMLElement} source
 * @param {number[]} ids
 * @param {object} body
 */
async function send(source, ids, body) {
  const acted = rowsWith(ids);
  const wasTicked = ticked()
    .filter((row) => acted.includes(row))
    .map(idOf);
  const isTheChoice =
    acted.length === chosen().length && acted.every((row) => chosen().includes(row));
  const movesOn = "settles" in source.dataset && isTheChoice && !isBeingWrittenIn();
  const revision = () =>
    rowsWith(ids)
      .map((row) => row.dataset.revision)
      .join(",");
  const saved = act(source.dataset.acts ?? "", () => ({ revision: revision(), ...body }));
  tick(acted, false);
  for (const row of acted) row.setAttribute("aria-busy", "true");
  if (movesOn) moveOn(acted[acted.length - 1]);

  const step = await saved;
  for (const row of acted) row.removeAttribute("aria-busy");
  if (step !== undefined) return step;

  // A colleague's version may have stayed. Those rows are shown as they are, and are no longer chosen.
  const seen = new Set(rowsWith(ids).map((row) => row.dataset.revision));
  if (ids.length > 0) await inTurn(() => reload(ids)).catch(() => {});
  tick(
    rowsWith(wasTicked).filter((row) => seen.has(row.dataset.revision)),
    true,
  );
  const [first] = rowsWith(ids);
  if (movesOn && first && !document.querySelector("dialog[open]")) goTo(first);
  return step;
}

/**
 * @param {HTMLElement} button
 * @param {HTMLElement[]} some
 */
export function press(button, some) {
  const { asks, body = "{}" } = button.dataset;
  if (some.length === 0 && asks !== "add") return;
  if (asks) return ask(asks, some, button.dataset);
  const ids = some.map(idOf);
  send(button, ids, { functions: ids, ...JSON.parse(body) });
}

/** @type {(id: string, some: HTMLElement[], button: DOMStringMap) => void} */
function ask(id, some, button) {
  const about = FOR_ONE_ROW.includes(id) ? rows("[aria-current]") : some;
  const form = prepare(id, id === "add" ? [] : about);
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
export function prepare(id, some) {
  const form = /** @type {HTMLFormElement} */ (dialog(id).querySelector("form"));
  const { name = "", kind, category } = some[0]?.dataset ?? {};
  subject = { ids: some.map(idOf) };
  form.reset();
  for (const extra of form.querySelectorAll("#parts > :nth-child(n + 3)")) extra.remove();
  const names = some.slice(0, MOST_NAMED).map((row) => row.dataset.name);
  if (some.length > MOST_NAMED) names.push(`… (${some.length})`);
  form.querySelector("[data-subject]")?.replaceChildren(names.join(" · "));
  for (const part of form.querySelectorAll("[data-for]")) {
    for (const state of ["hidden", "disabled"]) {
      part.toggleAttribute(state, part.getAttribute("data-for") !== category);
    }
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
  if (step && holder.id === "add") {
    document.dispatchEvent(new CustomEvent("function-added", { detail: step }));
  }
  // What was typed is not lost to a refusal, whose reason moves into the dialog.
  if (
    step === undefined &&
    hasTyping &&
    subject === asked &&
    !document.querySelector("dialog[open]")
  ) {
    holder.append(byId("toast"));
    holder.showModal();
  }
}

on("click", "button:is([data-acts], [data-asks])", (button) => press(button, chosen()));
on("click", "[data-presses]", (button) => {
  press(byId(button.dataset.presses ?? ""), [/** @type {HTMLElement} */ (button.closest("tr"))]);
});
on("submit", "form[data-acts]", (form, event) => {
  event.preventDefault();
  submit(/** @type {HTMLFormElement} */ (form), event.submitter);
});
on("keydown", "#reject [name=note]", (_, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  byId("other-reason").click();
});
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
