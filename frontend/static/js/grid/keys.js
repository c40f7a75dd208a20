/**
 * The keyboard. No key acts while an input method is composing, and only a few while a cell is
 * open.
 */
import { inputById, isComposing } from "../dom.js";
import { runCommand } from "./commands.js";
import { beginEditing, cancelEdit, commitEdit, input, isEditing } from "./editor.js";
import { canEdit, columns } from "./markup.js";
import { hasOptions, moveHighlight } from "./options.js";
import { togglePanel } from "./panel.js";
import { cursor, edge, extendTo, moveTo, selectColumns, selectedCount } from "./selection.js";
import { count } from "./store.js";
import { rowsPerScreen, scrollToCell } from "./table.js";

/**
 * How many rows down, and columns to the right, a key moves.
 * @type {(key: string, isFar: boolean) => number[] | undefined}
 */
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
  scrollToCell(cursor);
}

/** @type {(event: KeyboardEvent) => (() => unknown) | undefined} */
function whileEditing({ key, shiftKey }) {
  const way = shiftKey || key === "ArrowUp" ? -1 : 1;
  if (key === "Escape") return cancelEdit;
  if (key === "Tab") return () => commitEdit() && move(0, way);
  if (key === "Enter") return () => commitEdit() && moveOn(way);
  if (key !== "ArrowUp" && key !== "ArrowDown") return;
  return hasOptions() ? () => moveHighlight(way) : () => commitEdit() && move(way, 0);
}

/**
 * Moves on after an edit, unless many rows are selected: more is often done to those.
 * @param {number} way
 */
function moveOn(way) {
  if (selectedCount() === 1) move(way, 0);
}

/** @type {Record<string, () => unknown>} */
const WITH_CONTROL = {
  a: () => selectColumns(0, columns.length - 1),
  d: () => runCommand("fillDown"),
  f: () => inputById("grid-search").select(),
  y: () => runCommand("redo"),
  z: () => runCommand("undo"),
  enter: () => runCommand("confirm"),
  delete: () => runCommand("remove"),
  backspace: () => runCommand("remove"),
};
/** @type {Record<string, () => unknown>} */
const ALONE = {
  Enter: beginEditing,
  F2: beginEditing,
  Delete: () => runCommand("clear"),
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
  if (isLeavingDownwards && canEdit) return () => inputById("new-name").focus();
  if (step) return () => move(step[0], step[1]);
  if (key === "Tab") {
    // At either end of a row it leaves the grid, which would otherwise trap the keyboard.
    const way = shiftKey ? -1 : 1;
    return columns[cursor.column + way] ? () => move(0, way) : undefined;
  }
  if (!hasControl) return ALONE[key];
  const letter = key.toLowerCase();
  return shiftKey && letter === "z" ? WITH_CONTROL.y : WITH_CONTROL[letter];
}

/** @type {(down: number, right: number) => void} */
function extend(down, right) {
  extendTo(edge.index + down, edge.column + right);
  scrollToCell(edge);
}

input.addEventListener("keydown", (event) => {
  if (isComposing(event)) return;
  const action = isEditing() ? whileEditing(event) : onCell(event);
  if (!action) return;
  event.preventDefault();
  action();
});
