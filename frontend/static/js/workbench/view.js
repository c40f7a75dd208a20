/** Draws the workbench from the editor's state. */
import { byId, element, showState } from "../dom.js";
import { AIM_KEYS } from "./editor.js";
import { drawChoice, drawText } from "./text.js";

/**
 * @import { Editor } from "./editor.js"
 * @import { Row } from "./rows.js"
 * @import { Span } from "./spans.js"
 */

const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
const doneAtFirst = progress.value;
/**
 * Whether each row was done when it was first shown.
 * @type {Map<Row, boolean>}
 */
const wasDone = new Map();
let drawn = "";
// A long requirement shows only the tags around the place of work: thousands take a second to lay
// out.
const TAGS_AT_MOST = 300;

/** @type {(id: string, text: string | null | undefined) => void} */
function write(id, text) {
  byId(id).textContent = text ?? "";
}

/** @type {(id: string, isShown: unknown) => void} */
function show(id, isShown) {
  byId(id).hidden = !isShown;
}

/** @type {(holder: HTMLElement, text: string, spans: Span[]) => HTMLElement} */
function withLabels(holder, text, spans) {
  const marks = spans.map((span) => ({ span }));
  drawText(holder, text, marks);
  return holder;
}

/** @param {Editor} editor */
export function draw(editor) {
  const row = editor.trail.current;
  drawSaving(editor);
  show("editor", row);
  show("comments", row);
  show("finished", !row && editor.trail.index >= 0);
  if (!row) return;

  const { stored, labels } = row;
  drawProgress(row);
  write("row-title", stored.title);
  write("row-module", stored.module);
  write("text-before", stored.text_before);
  write("text-after", stored.text_after);
  write("previous-text", stored.previous_text);
  write("comment-count", stored.comments ? String(stored.comments) : "");
  show("previous", stored.previous_text && stored.previous_text !== stored.text);
  show("is-done", labels.done);
  show("is-blind", stored.blind);
  show("is-disputed", stored.state === "disputed" && !labels.done);
  drawOpinions(row);
  drawSpans(editor, row);
  drawTags(editor, row);
}

/** @param {Row} shown */
function drawProgress(shown) {
  if (!wasDone.has(shown)) wasDone.set(shown, shown.stored.done);
  let done = doneAtFirst;
  for (const [row, was] of wasDone) {
    if (row.labels.done && !was) done += 1;
    if (was && !row.labels.done) done -= 1;
  }
  progress.value = done;
  write("done-count", String(progress.value));
}

/** @param {Row} row */
function drawOpinions({ stored }) {
  const opinions = stored.opinions.map(({ author, spans }) => {
    const name = element("span", { class: "key" }, author);
    const text = withLabels(element("span", { class: "text" }), stored.text, spans);
    return element("p", { class: "passage" }, name, text);
  });
  byId("opinions").replaceChildren(...opinions);
}

/** @type {(editor: Editor, row: Row) => void} */
function drawSpans({ marks, mark, chosen, name }, { stored }) {
  // A save may end while the expert is selecting the next span, and drawing again would drop that
  // selection.
  const wanted = JSON.stringify([stored.id, marks]);
  if (wanted !== drawn) drawText(byId("text"), stored.text, marks);
  drawn = wanted;
  drawChoice(byId("text"), chosen);
  byId("text").lang = stored.language;
  show("span-tools", mark);
  write("span-name", name);
  const confidence = mark?.confidence;
  show("accept", confidence !== undefined);
  write("span-confidence", confidence === undefined ? "" : `${Math.round(confidence * 100)}%`);
}

/** Has the text drawn again, after something other than the editor's state was drawn there. */
export function forgetDrawing() {
  drawn = "";
}

/** @type {(editor: Editor, row: Row) => void} */
function drawTags(editor, { stored }) {
  const { aim, mark } = editor;
  const middle = aim?.first ?? (mark ? editor.tokenAt(mark.span, "start") : 0);
  const first = Math.max(Math.min(middle - TAGS_AT_MOST / 2, stored.tags.length - TAGS_AT_MOST), 0);
  const characters = [...stored.text];
  showState(byId("prompt"), aim?.edge ?? "idle");
  const cells = stored.tags.slice(first, first + TAGS_AT_MOST).map(([start, end, tag], index) => {
    const key = aim && AIM_KEYS[first + index - aim.first];
    const shown = aim ? (key ?? "·") : tag;
    const token = characters.slice(start, end).join("");
    const cell = element("li", { "data-tag": tag }, token, element("b", {}, shown));
    if (key) cell.dataset.key = key;
    return cell;
  });
  byId("tags").replaceChildren(...cells);
}

/** @param {Editor["saver"]} saver */
function savingState({ trouble, unsaved, hasSaved }) {
  if (trouble) return "failed";
  if (unsaved.size > 0) return "saving";
  return hasSaved ? "saved" : "idle";
}

/** @param {Editor} editor */
function drawSaving({ saver }) {
  const { trouble } = saver;
  showState(byId("save-state"), savingState(saver));
  show("failure", trouble && !trouble.theirs);
  show("conflict", trouble?.theirs);
  write("failure-reason", trouble?.message);
  if (trouble?.theirs) withLabels(byId("their-text"), trouble.theirs.text, trouble.theirs.spans);
}
