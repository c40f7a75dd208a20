/** Labelling or rejecting the chosen name in the whole project, after a preview. */
import { call } from "../api.js";
import { byId, dialog } from "../dom.js";
import { load } from "../refresh.js";

/** @import { Editor } from "./editor.js" */

/**
 * @param {Editor} editor
 * @param {string} page the project's address
 * @param {"label" | "reject"} action
 */
export async function previewEverywhere(editor, page, action) {
  if (!editor.name || editor.isReadOnly) return;
  const query = new URLSearchParams({ name: editor.name, action });
  await editor.saver.flush();
  await load(`${page}label/occurrences/?${query}`, dialog("occurrences"));
}

/**
 * @param {Editor} editor
 * @param {FormData} form
 */
export async function applyEverywhere(editor, form) {
  const step = stepOf(editor, {
    name: String(form.get("name")),
    action: form.get("action"),
    skip: form.getAll("skip"),
  });
  await step.redo();
  editor.remember(step);
}

/**
 * Lets Z undo a change that was made before the page was loaded.
 * @param {Editor} editor
 */
export function recallEverywhere(editor) {
  const stored = document.getElementById("last-edit")?.textContent;
  if (!stored) return;
  const { id, ...change } = JSON.parse(stored);
  editor.remember(stepOf(editor, change, id));
}

/**
 * @param {Editor} editor
 * @param {{name: string, action: unknown, skip: unknown[]}} change
 */
function stepOf({ trail, saver }, change, editId = 0) {
  const plain = (/** @type {string} */ text) =>
    text.normalize("NFKC").toLowerCase().replace(/\s/g, "");

  async function reloadRows() {
    trail.fetchAheadAgain();
    const named = trail.rows.filter((row) => plain(row.stored.text).includes(plain(change.name)));
    await Promise.all(named.map((row) => saver.reload(row)));
  }

  /** @param {{id: number} | null} job In a large project it does the work, and the page shows its progress. */
  async function follow(job) {
    const holder = byId("everywhere-job");
    const isRunning = () => holder.querySelector(".job[hx-get]") !== null;
    if (job) await load(String(holder.dataset.address).replace(/0\/$/, `${job.id}/`), holder);
    if (!isRunning()) {
      holder.replaceChildren();
      return reloadRows();
    }
    const watching = new AbortController();
    const reloadAtEnd = () => {
      if (isRunning()) return; // It was another job that ended.
      watching.abort();
      reloadRows().then(saver.onChange);
    };
    document.addEventListener("job-ended", reloadAtEnd, { signal: watching.signal });
  }

  return {
    async redo() {
      await saver.flush();
      const edit = await call("POST", `${trail.api}/occurrences`, change);
      editId = edit.id;
      await follow(edit.job);
    },
    async undo() {
      await saver.flush();
      await follow(await call("DELETE", `${trail.api}/occurrences/${editId}`));
    },
  };
}
