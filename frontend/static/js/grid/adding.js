/** The row under the grid, in which a function is added. */
import { on } from "../dom.js";
import { act } from "./actions.js";
import { focusGrid } from "./editor.js";
import { clearFilters } from "./filters.js";
import { isComposing } from "./keys.js";
import { field, urls } from "./markup.js";
import { cursor, selectRows } from "./selection.js";
import { filters, indexOf } from "./store.js";
import { reveal } from "./table.js";

/** @import { Step } from "../steps.js" */

/** @param {Step[]} steps Selects what they added, even if a filter would hide it. */
export async function showAdded(steps) {
  const ids = steps.flatMap((step) => step.functions);
  if (ids.every((id) => indexOf(id) < 0)) await clearFilters();
  selectRows(ids);
  reveal(cursor);
}

on("submit", "#new-row", async (_, event) => {
  event.preventDefault();
  const name = field("new-name");
  const typed = name.value;
  const modules = filters.module?.length ? filters.module : undefined;
  const body = { name: typed, kind: field("new-kind").value, modules };
  // It is free for the next name at once, and a second click finds nothing to send.
  name.value = "";
  name.focus();
  const steps = await act(urls.functions, () => [body]);
  if (steps) await showAdded(steps);
  else name.value ||= typed;
});
on("keydown", "#new-name", (_, event) => {
  if (event.key !== "ArrowUp" || isComposing(event)) return;
  event.preventDefault();
  focusGrid();
  reveal(cursor);
});
on("keydown", "#new-kind", (select, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  select.closest("form")?.requestSubmit();
});
