/** Joins the keyboard and the mouse to the editor. */
import { byId, dialog, on } from "../dom.js";
import { complain, report, tell } from "../messages.js";
import { load } from "../refresh.js";
import { AIM_KEYS, Editor } from "./editor.js";
import { applyEverywhere, previewEverywhere, recallEverywhere } from "./everywhere.js";
import { commandFor, keyOf, typeInto } from "./keys.js";
import { Trail } from "./rows.js";
import { LONGEST_USUAL_NAME, overlap, snapped, withEdge, withoutSpan, withSpan } from "./spans.js";
import { drawText, offsetUnder, takeSelection } from "./text.js";
import { draw, forgetDrawing } from "./view.js";

/** @import { Span } from "./spans.js" */

const { api = "", page = "", filter, closed, ...wording } = byId("workbench").dataset;
const address = new URL(location.href);
const text = byId("text");
const comments = /** @type {HTMLDetailsElement} */ (byId("comments"));
const trail = new Trail(
  api,
  filter || (closed === undefined ? null : ""),
  address.searchParams.get("order") ?? "learning",
);
const editor = new Editor(trail, closed !== undefined, update);
let shown = trail.current;
let turn = Promise.resolve();
let waiting = 0;
/** @type {string | null} The selector of the field for which the keys that still wait were meant. */
let typingIn = null;
let stepsBeforeClicks = 0;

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
  waiting++;
  turn = turn
    .then(action)
    // htmx fails with no error, and forms.js reports that.
    .catch((error) => error && report(error, { retry: () => run(action) }))
    .then(() => {
      if (--waiting === 0) typingIn = null;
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
 * Asks first if it looks like a slip of the mouse.
 * @param {Span} selected
 * @param {MouseEvent} [click]
 */
function labelSelected(selected, click) {
  const { tokens } = editor;
  const span = click?.altKey ? selected : snapped(selected, tokens);
  const isAll = tokens.length > 1 && tokens.every((token) => overlap(token, span));
  const isDoubtful = isAll || span[1] - span[0] > LONGEST_USUAL_NAME || (click?.detail ?? 0) > 2;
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
  if (click.detail === 1) stepsBeforeClicks = editor.done.length;
  const selected = takeSelection(text);
  if (!selected) return;
  // The second of three clicks has labelled a word that was never meant.
  if (click.detail === 3) {
    run(() => editor.done.length > stepsBeforeClicks && editor.travel("undo"));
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
    await load(`${page}comments/thread/?requirement=${shown.stored.id}`, byId("thread"));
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
  undo: async () => (await editor.travel("undo")) || tell(wording.nothingToUndo ?? ""),
  redo: async () => (await editor.travel("redo")) || tell(wording.nothingToRedo ?? ""),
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
    return field instanceof HTMLInputElement && typeInto(field, event);
  }
  if (!editor.aim) {
    return /^[1-9]$/.test(key)
      ? editor.choose(Number(key) - 1)
      : commands[commandFor(key) ?? ""]?.();
  }
  if (key === "Escape") editor.aim = null;
  else if (key.startsWith("Arrow")) {
    editor.shiftAim((key === "ArrowLeft" ? -1 : 1) * AIM_KEYS.length);
  } else editor.pick(key);
}

/** @param {"start" | "end"} edge */
function dragEdge(edge) {
  const [from, row, dragging] = [editor.mark?.span, trail.current, new AbortController()];
  if (!from || !row) return;
  let to = from;
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const offset = offsetUnder(text, event) ?? NaN;
    const token =
      edge === "start"
        ? editor.tokens.find((each) => each[1] > offset)
        : editor.tokens.findLast((each) => each[0] < offset);
    if (!token) return;
    to = withEdge(from, edge, token);
    const others = editor.marks.filter(({ span }) => !overlap(span, to) && !overlap(span, from));
    drawText(
      text,
      row.stored.text,
      [...others, { span: to }].sort((a, b) => a.span[0] - b.span[0]),
    );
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
  if (event.key === "Escape" && !event.isComposing && !document.querySelector("dialog[open]")) {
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
  text.focus({ preventScroll: true }); // Or the next Enter would press this button again.
});
on("mousedown", "[data-command]", (_, event) => event.preventDefault()); // Keeps the selected text for "New span".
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
  run(() => applyEverywhere(editor, new FormData(/** @type {HTMLFormElement} */ (form))));
});
on("click", "#comments:not([open]) > summary", (_, event) => {
  event.preventDefault();
  run(openComments);
});
document.addEventListener("job-ended", () =>
  run(() => {
    trail.fetchAheadAgain();
    // Suggestions that are on screen stay, so that Enter accepts what the expert has read.
    return trail.current
      ? editor.marks.length || editor.saver.reload(trail.current)
      : trail.forward();
  }),
);
window.addEventListener(
  "beforeunload",
  (event) => editor.saver.unsaved.size && event.preventDefault(),
);

recallEverywhere(editor);
const wanted = address.searchParams.get("row");
run(() =>
  wanted
    ? trail.open(wanted).catch((error) => (complain(error.message), trail.forward()))
    : trail.forward(),
);
