/** Renames, moves or dissolves a module. */
import { dialog, element, inputById, on } from "../dom.js";
import { saveAction } from "./actions.js";
import { pathText } from "./cells.js";
import { filterBy } from "./filters.js";
import { urls, wording } from "./markup.js";
import { count, filters } from "./store.js";

/** @type {string[]} */
let module = [];

/**
 * Whether a module lies in another, or is that one.
 * @type {(path: string[], outer: string[]) => boolean}
 */
export const isUnder = (path, outer) => outer.every((name, depth) => path[depth] === name);

/** @param {string[]} path */
export function askAboutModule(path) {
  module = path;
  const others = count.totals.modules
    .map((other) => other.path)
    .filter((parent) => parent.length > 0 && !isUnder(parent, path));
  const optionFor = (/** @type {string[]} */ parent) =>
    element("option", { value: JSON.stringify(parent) }, pathText(parent) || wording("topLevel"));
  inputById("module-parent").replaceChildren(...[[], ...others].map(optionFor));
  inputById("module-parent").value = JSON.stringify(path.slice(0, -1));
  inputById("module-name").value = path.at(-1) ?? "";
  dialog("module").showModal();
  inputById("module-name").select();
}

on("submit", "#module form", async (_, { submitter }) => {
  const from = module;
  const renamed = [
    ...JSON.parse(inputById("module-parent").value),
    inputById("module-name").value.trim(),
  ];
  const to = submitter.value === "dissolve" ? from.slice(0, -1) : renamed;
  const steps = await saveAction(urls.moves, () => [{ module: from, to }]);
  if (steps?.length && filters.module && isUnder(filters.module, from)) {
    await filterBy({ module: [...to, ...filters.module.slice(from.length)] });
  }
});
