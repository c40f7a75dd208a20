/** The row under the grid, in which a function is added. */
import { inputById, isComposing, on } from "../dom.js";
import { saveAction } from "./actions.js";
import { focusGrid } from "./editor.js";
import { clearFilters } from "./filters.js";
import { urls } from "./markup.js";
import { cursor, selectRows } from "./selection.js";
import { filters, indexOf } from "./store.js";
import { scrollToCell } from "./table.js";

/** @import { Step } from "../steps.js" */

/**
 * Selects what the steps added, even if a filter would hide it.
 * @param {Step[]} steps
 */
export async function showAdded(steps) {
  const ids = steps.flatMap((step) => step.functions);
  if (ids.every((id) => indexOf(id) < 0)) await clearFilters();
  selectRows(ids);
  scrollToCell(cursor);
}

on("submit", "#new-row", async (_, event) => {
  event.preventDefault();
  const name = inputById("new-name");
  const typed = name.value;
  const modules = filters.module?.length ? filters.module : undefined;
  const body = { name: typed, kind: inputById("new-kind").value, modules };
  // It is free for the next name at once, and a second click finds nothing to send.
  name.value = "";
  name.focus();
  const steps = await saveAction(urls.functions, () => [body]);
  if (steps) await showAdded(steps);
  else name.value ||= typed;
});
on("keydown", "#new-name", (_, event) => {
  if (event.key !== "ArrowUp" || isComposing(event)) return;
  event.preventDefault();
  focusGrid();
  scrollToCell(cursor);
});
on("keydown", "#new-kind", (select, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  select.closest("form")?.requestSubmit();
});
