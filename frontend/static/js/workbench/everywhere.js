/** Labelling or rejecting the chosen name in the whole project, after a preview. */
import { call } from "../api.js";
import { dialog } from "../dom.js";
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
  const { trail, saver } = editor;
  const name = String(form.get("name"));
  const change = { name, action: form.get("action"), skip: form.getAll("skip") };
  const plain = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
  let editId = 0;

  /** @param {() => Promise<unknown>} request */
  async function andReload(request) {
    await saver.flush();
    await request();
    trail.fetchAheadAgain();
    await Promise.all(trail.rows.filter((row) => plain(row.stored.text).includes(plain(name))).map((row) => saver.reload(row)));
  }

  const step = {
    redo: () => andReload(async () => ({ id: editId } = await call("POST", `${trail.api}/occurrences`, change))),
    undo: () => andReload(() => call("DELETE", `${trail.api}/occurrences/${editId}`)),
  };
  await step.redo();
  editor.remember(step);
}
