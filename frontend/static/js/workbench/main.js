/** Joins the keyboard and the mouse to the editor. */
import { complain } from "../api.js";
import { byId, dialog, on } from "../dom.js";
import { load } from "../refresh.js";
import { AIM_KEYS, Editor } from "./editor.js";
import { applyEverywhere, previewEverywhere, recallEverywhere } from "./everywhere.js";
import { commandFor, keyOf } from "./keys.js";
import { Trail } from "./rows.js";
import { overlap, withEdge, withoutSpan, withSpan } from "./spans.js";
import { drawText, offsetUnder, takeSelection } from "./text.js";
import { draw, forgetDrawing } from "./view.js";

const { api = "", page = "", filter, closed } = byId("workbench").dataset;
const address = new URL(location.href);
const text = byId("text");
const comments = /** @type {HTMLDetailsElement} */ (byId("comments"));
const trail = new Trail(api, filter || (closed === undefined ? null : ""), address.searchParams.get("order") ?? "learning");
const editor = new Editor(trail, closed !== undefined, update);
let shown = trail.current;
let turn = Promise.resolve();

function update() {
  const conflicted = editor.saver.trouble?.theirs && editor.saver.trouble.row;
  if (conflicted) trail.index = trail.rows.indexOf(conflicted);
  if (shown !== trail.current) {
    shown = trail.current;
    editor.chosen = 0;
    editor.aim = null;
    comments.open = false;
    if (shown) address.searchParams.set("row", String(shown.stored.id));
    else address.searchParams.delete("row");
    history.replaceState(null, "", address);
  }
  editor.choose(editor.chosen);
  draw(editor);
}

/** @param {() => unknown} action Actions take turns, so a fast typist's keys each reach the row they were meant for. */
function run(action) {
  turn = turn
    .then(action)
    .catch((error) => complain(error.message))
    .then(update);
}

/** @param {typeof withSpan} treat */
function finish(treat) {
  if (editor.saver.trouble?.theirs) return;
  editor.finish(treat);
  return trail.forward();
}

function labelSelection() {
  const span = takeSelection(text);
  if (span) editor.label(span);
  return span;
}

const loadThread = () => load(`${page}comments/thread/?requirement=${shown?.stored.id}`, byId("thread"));

/** @type {Record<string, () => unknown>} */
const commands = {
  finish: () => finish(withSpan),
  noDf: () => finish(withoutSpan),
  skip: () => trail.forward(),
  back: () => trail.back(),
  previousSpan: () => editor.choose(editor.chosen - 1),
  nextSpan: () => editor.choose(editor.chosen + 1),
  accept: () => editor.mark && editor.label(editor.mark.span),
  remove: () => editor.remove(),
  newSpan: () => labelSelection() ?? editor.aimAtNewSpan(),
  moveStart: () => editor.aimAtEdge("start"),
  moveEnd: () => editor.aimAtEdge("end"),
  startLeft: () => editor.nudge("start", -1),
  startRight: () => editor.nudge("start", 1),
  endLeft: () => editor.nudge("end", -1),
  endRight: () => editor.nudge("end", 1),
  labelAll: () => previewEverywhere(editor, page, "label"),
  rejectAll: () => previewEverywhere(editor, page, "reject"),
  undo: () => editor.travel("undo"),
  redo: () => editor.travel("redo"),
  retry: () => editor.saver.flush(),
  keepMine: () => editor.saver.resolve("mine"),
  giveUp: () => editor.saver.resolve("theirs"),
  comment: () => (comments.open = true),
  search: () => byId("search").focus(),
  help: () => dialog("help").showModal(),
};

/** @param {string} key */
function press(key) {
  if (!editor.aim) return /^[1-9]$/.test(key) ? editor.choose(Number(key) - 1) : commands[commandFor(key) ?? ""]?.();
  if (key === "Escape") editor.aim = null;
  else if (key.startsWith("Arrow")) editor.shiftAim((key === "ArrowLeft" ? -1 : 1) * AIM_KEYS.length);
  else editor.pick(key);
}

/** @param {"start" | "end"} edge */
function dragEdge(edge) {
  const [from, row, dragging] = [editor.mark?.span, trail.current, new AbortController()];
  if (!from || !row) return;
  let to = from;
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const offset = offsetUnder(text, event) ?? NaN;
    const token = edge === "start" ? editor.tokens.find((each) => each[1] > offset) : editor.tokens.findLast((each) => each[0] < offset);
    if (!token) return;
    to = withEdge(from, edge, token);
    const others = editor.marks.filter(({ span }) => !overlap(span, to) && !overlap(span, from));
    drawText(text, row.stored.text, [...others, { span: to }].sort((a, b) => a.span[0] - b.span[0]));
    forgetDrawing();
  };
  const drop = () => {
    dragging.abort();
    run(() => to !== from && editor.label(to, from));
  };
  document.addEventListener("pointermove", follow, { signal: dragging.signal });
  document.addEventListener("pointerup", drop, { signal: dragging.signal });
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing && !document.querySelector("dialog[open]")) text.focus();
  const key = keyOf(event);
  if (!key || !(commandFor(key) || AIM_KEYS.includes(key) || key === "Escape")) return;
  event.preventDefault();
  run(() => press(key));
});
on("click", "[data-command]", (button) => {
  run(commands[button.dataset.command ?? ""]);
  text.focus({ preventScroll: true }); // Or the next Enter would press this button again.
});
on("mousedown", "[data-command]", (_, event) => event.preventDefault()); // Keeps the selected text for "New span".
on("click", "#tags [data-key]", (token) => run(() => editor.pick(token.dataset.key ?? "")));
on("click", "#text mark", (mark) => run(() => editor.choose(Number(mark.dataset.number) - 1)));
on("pointerdown", ".handle", (handle, event) => {
  event.preventDefault();
  dragEdge(handle.dataset.edge === "start" ? "start" : "end");
});
document.addEventListener("mouseup", () => editor.isReadOnly || (labelSelection() && update()));
on("htmx:confirm", "#occurrences form", (form, event) => {
  event.preventDefault();
  dialog("occurrences").close();
  run(() => applyEverywhere(editor, new FormData(/** @type {HTMLFormElement} */ (form))));
});
comments.addEventListener("toggle", async () => {
  if (comments.open) await loadThread();
  /** @type {HTMLElement | null} */ (comments.querySelector("[name=text]"))?.focus();
});
document.addEventListener("job-ended", () =>
  run(() => {
    trail.fetchAheadAgain();
    // Suggestions that are on screen stay, so that Enter accepts what the expert has read.
    return trail.current ? editor.marks.length || editor.saver.reload(trail.current) : trail.forward();
  }),
);
window.addEventListener("beforeunload", (event) => editor.saver.unsaved.size && event.preventDefault());

recallEverywhere(editor);
const wanted = address.searchParams.get("row");
run(() => (wanted ? trail.open(wanted).catch((error) => (complain(error.message), trail.forward())) : trail.forward()));
