/** Joins the keyboard and the mouse to the editor. */
import { byId, dialog, isComposing, on, openDialog } from "../dom.js";
import { complain, report, tell } from "../messages.js";
import { loadInto } from "../refresh.js";
import { AIM_KEYS, Editor } from "./editor.js";
import { applyEverywhere, previewEverywhere, recallEverywhere } from "./everywhere.js";
import { commandFor, keyOf, typeInto } from "./keys.js";
import { Trail } from "./rows.js";
import {
  byStart,
  isUnusuallyLong,
  overlap,
  snapped,
  withEdge,
  withoutSpan,
  withSpan,
} from "./spans.js";
import { drawText, offsetUnder, takeSelection } from "./text.js";
import { draw, forgetDrawing } from "./view.js";

/** @import { Span } from "./spans.js" */

const { api = "", page = "", filter = "", closed, ...wording } = byId("workbench").dataset;
const address = new URL(location.href);
const text = byId("text");
const comments = /** @type {HTMLDetailsElement} */ (byId("comments"));
const isClosed = closed !== undefined;
// Nothing is handed out once the review is closed, so it is read in order, with an empty filter.
const goesInOrder = filter !== "" || isClosed;
const search = goesInOrder ? filter : null;
const trail = new Trail(api, search, address.searchParams.get("order") ?? "learning");
const editor = new Editor(trail, isClosed, update);
let shown = trail.current;
let turn = Promise.resolve();
let waiting = 0;
/**
 * The selector of the field for which the keys that still wait were meant.
 * @type {string | null}
 */
let typingIn = null;
let editsBeforeClicks = 0;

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

/**
 * Runs an action in its turn, so that a fast typist's keys each reach the row they were meant for.
 * @param {() => unknown} action
 */
function run(action) {
  waiting += 1;
  turn = turn
    .then(action)
    // htmx fails with no error, and forms.js reports that.
    .catch((error) => error && report(error, { retry: () => run(action) }))
    .then(() => {
      waiting -= 1;
      if (waiting === 0) typingIn = null;
      update();
    });
}

/** @param {typeof withSpan} treat */
function finish(treat) {
  if (editor.saver.trouble?.theirs) return;
  editor.finish(treat);
  return trail.forward();
}

/**
 * Labels a selection, and asks first if it looks like a slip of the mouse.
 * @param {Span} selected
 * @param {MouseEvent} [click]
 */
function labelSelected(selected, click) {
  const { tokens } = editor;
  const span = click?.altKey ? selected : snapped(selected, tokens);
  const isAll = tokens.length > 1 && tokens.every((token) => overlap(token, span));
  const isTripleClick = (click?.detail ?? 0) >= 3;
  const isDoubtful = isAll || isUnusuallyLong(span) || isTripleClick;
  if (!isDoubtful || confirm(wording.askIfLong)) editor.label(span);
}

function newSpan() {
  const selected = takeSelection(text);
  if (selected) labelSelected(selected);
  else editor.aimAtNewSpan();
}

/** @param {MouseEvent} click */
function labelWithMouse(click) {
  if (editor.isReadOnly) return;
  if (click.detail === 1) editsBeforeClicks = editor.done.length;
  const selected = takeSelection(text);
  if (!selected) return;
  // The second of three clicks has labelled a word that was never meant.
  if (click.detail === 3) {
    run(() => editor.done.length > editsBeforeClicks && editor.undo());
  }
  run(() => labelSelected(selected, click));
}

/** @param {string} selector */
function beginTyping(selector) {
  typingIn = selector;
  /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus();
}

async function openComments() {
  if (!shown) return;
  typingIn = "#thread [name=text]";
  if (!comments.open) {
    byId("thread").replaceChildren();
    comments.open = true;
    await loadInto(`${page}comments/thread/?requirement=${shown.stored.id}`, byId("thread"));
  }
  beginTyping(typingIn);
}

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
  newSpan,
  moveStart: () => editor.aimAtEdge("start"),
  moveEnd: () => editor.aimAtEdge("end"),
  startLeft: () => editor.nudge("start", -1),
  startRight: () => editor.nudge("start", 1),
  endLeft: () => editor.nudge("end", -1),
  endRight: () => editor.nudge("end", 1),
  labelAll: () => previewEverywhere(editor, page, "label"),
  rejectAll: () => previewEverywhere(editor, page, "reject"),
  undo: async () => (await editor.undo()) || tell(wording.nothingToUndo ?? ""),
  redo: async () => (await editor.redo()) || tell(wording.nothingToRedo ?? ""),
  retry: () => editor.saver.flush(),
  keepMine: () => editor.saver.resolve("mine"),
  giveUp: () => editor.saver.resolve("theirs"),
  comment: openComments,
  search: () => beginTyping("#search"),
  help: () => dialog("help").showModal(),
};

/** @type {(key: string, event: KeyboardEvent) => unknown} */
function press(key, event) {
  if (key === "Escape") typingIn = null;
  if (typingIn) {
    const field = document.querySelector(typingIn);
    if (field instanceof HTMLInputElement) typeInto(field, event);
  } else if (editor.aim) {
    pressWhileAiming(key);
  } else if (/^[1-9]$/.test(key)) {
    editor.choose(Number(key) - 1);
  } else {
    return commands[commandFor(key) ?? ""]?.();
  }
}

/** @param {string} key */
function pressWhileAiming(key) {
  if (key === "Escape") editor.aim = null;
  else if (key === "ArrowLeft") editor.shiftAim(-AIM_KEYS.length);
  else if (key === "ArrowRight") editor.shiftAim(AIM_KEYS.length);
  else editor.pick(key);
}

/** @param {"start" | "end"} edge */
function dragEdge(edge) {
  const from = editor.mark?.span;
  const row = trail.current;
  if (!from || !row) return;
  const dragging = new AbortController();
  let to = from;
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const offset = offsetUnder(text, event);
    if (offset === null) return;
    const token =
      edge === "start"
        ? editor.tokens.find(([, end]) => end > offset)
        : editor.tokens.findLast(([start]) => start < offset);
    if (!token) return;
    to = withEdge(from, edge, token);
    const others = editor.marks.filter(({ span }) => !overlap(span, to) && !overlap(span, from));
    drawText(text, row.stored.text, [...others, { span: to }].sort(byStart));
    forgetDrawing();
  };
  const drop = () => {
    dragging.abort();
    run(() => to !== from && editor.label(to, from));
  };
  document.addEventListener("pointermove", follow, { signal: dragging.signal });
  document.addEventListener("pointerup", drop, { signal: dragging.signal });
}

async function takeNewSuggestions() {
  trail.fetchAheadAgain();
  if (!trail.current) return trail.forward();
  // Suggestions that are on screen stay, so that Enter accepts what the expert has read.
  if (editor.marks.length === 0) await editor.saver.reload(trail.current);
}

/** Opens the row that the address names, or else the first that waits. */
async function openFirstRow() {
  const wanted = address.searchParams.get("row");
  if (!wanted) return trail.forward();
  try {
    await trail.open(wanted);
  } catch (/** @type {any} */ error) {
    complain(error.message);
    await trail.forward();
  }
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !isComposing(event) && !openDialog()) {
    text.focus();
  }
  const key = keyOf(event);
  if (!key) return;
  const mayBeText = waiting > 0 && key.length === 1;
  if (!(commandFor(key) || AIM_KEYS.includes(key) || key === "Escape" || mayBeText)) return;
  event.preventDefault();
  run(() => press(key, event));
});
on("click", "[data-command]", (button) => {
  run(commands[button.dataset.command ?? ""]);
  // Or the next Enter would press this button again.
  text.focus({ preventScroll: true });
});
// This keeps the selected text for "New span".
on("mousedown", "[data-command]", (_, event) => event.preventDefault());
on("click", "#tags [data-key]", (token) => run(() => editor.pick(token.dataset.key ?? "")));
on("click", "#text mark", (mark) => run(() => editor.choose(Number(mark.dataset.number) - 1)));
on("pointerdown", ".handle", (handle, event) => {
  event.preventDefault();
  dragEdge(handle.dataset.edge === "start" ? "start" : "end");
});
document.addEventListener("mouseup", labelWithMouse);
on("htmx:confirm", "#occurrences form", (form, event) => {
  event.preventDefault();
  dialog("occurrences").close();
  // The focus lingers on the dialog's button, which a quick Enter would press again.
  text.focus({ preventScroll: true });
  run(() => applyEverywhere(editor, new FormData(/** @type {HTMLFormElement} */ (form))));
});
on("click", "#comments:not([open]) > summary", (_, event) => {
  event.preventDefault();
  run(openComments);
});
document.addEventListener("job-ended", () => run(takeNewSuggestions));
window.addEventListener("beforeunload", (event) => {
  if (editor.saver.unsaved.size > 0) event.preventDefault();
});

recallEverywhere(editor);
run(openFirstRow);
