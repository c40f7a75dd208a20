/** Labelling or rejecting the chosen name in the whole project, after a preview. */
import { call, withId } from "../api.js";
import { byId, dialog } from "../dom.js";
import { loadInto } from "../refresh.js";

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
  await loadInto(`${page}label/occurrences/?${query}`, dialog("occurrences"));
}

/**
 * @param {Editor} editor
 * @param {FormData} form
 */
export async function applyEverywhere(editor, form) {
  const edit = editOf(editor, {
    name: String(form.get("name")),
    action: form.get("action"),
    skip: form.getAll("skip"),
  });
  await edit.redo();
  editor.remember(edit);
}

/**
 * Lets Z undo a change that was made before the page was loaded.
 * @param {Editor} editor
 */
export function recallEverywhere(editor) {
  const stored = document.getElementById("last-edit")?.textContent;
  if (!stored) return;
  const { id, ...change } = JSON.parse(stored);
  editor.remember(editOf(editor, change, id));
}

/**
 * Makes the change an edit that can be undone and redone.
 * @param {Editor} editor
 * @param {{name: string, action: unknown, skip: unknown[]}} change
 */
function editOf({ trail, saver }, change, editId = 0) {
  const plain = (/** @type {string} */ text) =>
    text.normalize("NFKC").toLowerCase().replace(/\s/g, "");

  async function reloadRows() {
    trail.fetchAheadAgain();
    const named = trail.rows.filter((row) => plain(row.stored.text).includes(plain(change.name)));
    await Promise.all(named.map((row) => saver.reload(row)));
  }

  /**
   * Reads the rows again once the change is made.
   * @param {{id: number} | null} job In a large project it does the work, and shows its progress.
   */
  async function follow(job) {
    const holder = byId("everywhere-job");
    const isRunning = () => holder.querySelector(".job[hx-get]") !== null;
    if (job) await loadInto(withId(holder.dataset.address ?? "", job.id), holder);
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
      const stored = await call("POST", `${trail.api}/occurrences`, change);
      editId = stored.id;
      await follow(stored.job);
    },
    async undo() {
      await saver.flush();
      await follow(await call("DELETE", `${trail.api}/occurrences/${editId}`));
    },
  };
}
