/** The keyboard. No key acts while an input method is composing, and only a few while a cell is open. */
import { run } from "./commands.js";
import { beginEditing, cancel, commit, input, isEditing } from "./editor.js";
import { canEdit, columns, field } from "./markup.js";
import { hasOptions, moveHighlight } from "./options.js";
import { togglePanel } from "./panel.js";
import { cursor, edge, extendTo, moveTo, selectColumns, selectedCount } from "./selection.js";
import { count } from "./store.js";
import { reveal, rowsPerScreen } from "./table.js";

// Safari ends a composition before it reports the key that did so, but still gives that key this code.
const TAKEN_BY_INPUT_METHOD = 229;

/** @param {KeyboardEvent} event */
export const isComposing = (event) => event.isComposing || event.keyCode === TAKEN_BY_INPUT_METHOD;

/** @type {(key: string, isFar: boolean) => number[] | undefined} Rows down, and columns to the right. */
function stepFor(key, isFar) {
  const far = isFar ? Infinity : 1;
  return {
    ArrowUp: [-far, 0],
    ArrowDown: [far, 0],
    ArrowLeft: [0, -far],
    ArrowRight: [0, far],
    PageUp: [-rowsPerScreen(), 0],
    PageDown: [rowsPerScreen(), 0],
    Home: [isFar ? -Infinity : 0, -Infinity],
    End: [isFar ? Infinity : 0, Infinity],
  }[key];
}

/** @type {(down: number, right: number) => void} */
function move(down, right) {
  moveTo(cursor.index + down, cursor.column + right);
  reveal(cursor);
}

/** @type {(event: KeyboardEvent) => (() => unknown) | undefined} */
function whileEditing({ key, shiftKey }) {
  const way = shiftKey || key === "ArrowUp" ? -1 : 1;
  if (key === "Escape") return cancel;
  if (key === "Tab") return () => commit() && move(0, way);
  if (key === "Enter") return () => commit() && moveOn(way);
  if (key !== "ArrowUp" && key !== "ArrowDown") return;
  return hasOptions() ? () => moveHighlight(way) : () => commit() && move(way, 0);
}

/** @param {number} way A selection of many rows stays, since more is often done to it. */
function moveOn(way) {
  if (selectedCount() === 1) move(way, 0);
}

/** @type {Record<string, () => unknown>} */
const WITH_CONTROL = {
  a: () => selectColumns(0, columns.length - 1),
  d: () => run("fillDown"),
  f: () => field("grid-search").select(),
  y: () => run("redo"),
  z: () => run("undo"),
  enter: () => run("confirm"),
  delete: () => run("remove"),
  backspace: () => run("remove"),
};
/** @type {Record<string, () => unknown>} */
const ALONE = {
  Enter: beginEditing,
  F2: beginEditing,
  Delete: () => run("clear"),
  Escape: () => move(0, 0),
  " ": togglePanel,
};

/** @type {(event: KeyboardEvent) => (() => unknown) | undefined} */
function onCell({ key, shiftKey, ctrlKey, metaKey, altKey }) {
  const hasControl = ctrlKey || metaKey;
  if (altKey) return key === "ArrowDown" ? beginEditing : undefined;
  const step = stepFor(key, hasControl);
  if (step && shiftKey) return () => extend(step[0], step[1]);
  const isLeavingDownwards =
    key === "ArrowDown" && !hasControl && cursor.index >= count.ids.length - 1;
  if (isLeavingDownwards && canEdit) return () => field("new-name").focus();
  if (step) return () => move(step[0], step[1]);
  if (key === "Tab") {
    // At either end of a row it leaves the grid, which would otherwise trap the keyboard.
    const way = shiftKey ? -1 : 1;
    return columns[cursor.column + way] ? () => move(0, way) : undefined;
  }
  if (!hasControl) return ALONE[key];
  return WITH_CONTROL[shiftKey && key.toLowerCase() === "z" ? "y" : key.toLowerCase()];
}

/** @type {(down: number, right: number) => void} */
function extend(down, right) {
  extendTo(edge.index + down, edge.column + right);
  reveal(edge);
}

input.addEventListener("keydown", (event) => {
  if (isComposing(event)) return;
  const action = isEditing() ? whileEditing(event) : onCell(event);
  if (!action) return;
  event.preventDefault();
  action();
});
