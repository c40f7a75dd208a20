/** Renames, moves or dissolves a module. */
import { dialog, element, on } from "../dom.js";
import { act } from "./actions.js";
import { pathText } from "./cells.js";
import { filterBy } from "./filters.js";
import { field, say, urls } from "./markup.js";
import { count, filters } from "./store.js";

/** @type {string[]} */
let module = [];

/** @type {(path: string[], outer: string[]) => boolean} A module is under itself too. */
export const isUnder = (path, outer) => outer.every((name, depth) => path[depth] === name);

/** @param {string[]} path */
export function askAboutModule(path) {
  module = path;
  const others = count.totals.modules
    .map((each) => each.path)
    .filter((each) => each.length > 0 && !isUnder(each, path));
  const optionFor = (/** @type {string[]} */ each) =>
    element("option", { value: JSON.stringify(each) }, pathText(each) || say("topLevel"));
  field("module-parent").replaceChildren(...[[], ...others].map(optionFor));
  field("module-parent").value = JSON.stringify(path.slice(0, -1));
  field("module-name").value = path.at(-1) ?? "";
  dialog("module").showModal();
  field("module-name").select();
}

on("submit", "#module form", async (_, { submitter }) => {
  const from = module;
  const renamed = [...JSON.parse(field("module-parent").value), field("module-name").value.trim()];
  const to = submitter.value === "dissolve" ? from.slice(0, -1) : renamed;
  const steps = await act(urls.moves, () => [{ module: from, to }]);
  if (steps?.length && filters.module && isUnder(filters.module, from)) {
    await filterBy({ module: [...to, ...filters.module.slice(from.length)] });
  }
});
