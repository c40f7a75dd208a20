/** Undo and redo. An action on very many rows is several steps, which are taken back together. */
import { ApiError, CONFLICT, withId } from "../api.js";
import { tell, tellUnchanged } from "../messages.js";
import { followRows } from "./following.js";
import { urls, wording } from "./markup.js";
import { cursor, selectRows } from "./selection.js";
import { announce, count, loadTotals } from "./store.js";
import { scrollToCell } from "./table.js";
import { post, saveInTurn } from "./writes.js";

/**
 * @import { Step } from "../steps.js"
 * @typedef {{id: number, subject: string}[]} Action
 */

const LONGEST_SUBJECT = 80;

/** @type {Action[]} */
const done = [];
/**
 * Each holds the steps that undid an action. To undo those is to redo it.
 * @type {Action[]}
 */
const undone = [];

export const canUndo = () => done.length > 0 || count.totals.own_step !== null;
export const canRedo = () => undone.length > 0;

/** @param {Step[]} steps */
export function rememberAction(steps) {
  if (steps.length === 0) return;
  done.push(steps);
  undone.length = 0;
  announce();
}

export const undo = () =>
  saveInTurn(async () => {
    // Beyond what this page did lies what the person did before they opened it.
    if (done.length === 0) await loadTotals();
    const { own_step: earlier } = count.totals;
    if (done.length === 0 && earlier) done.push([earlier]);
    await takeBack(done, undone, "undone");
  });

export const redo = () => saveInTurn(() => takeBack(undone, done, "redone"));

/** @type {(from: Action[], to: Action[], message: string) => Promise<void>} */
async function takeBack(from, to, message) {
  const action = from.pop();
  if (!action) return tellUnchanged();
  /** @type {Step[]} */
  const steps = [];
  try {
    for (const { id } of action.toReversed()) {
      const step = await post(withId(urls.undo, id));
      if (step) steps.push(step);
    }
  } catch (error) {
    // What has been changed again since can never be undone, and must not block what lies before
    // it.
    const isForGood = error instanceof ApiError && error.status === CONFLICT;
    if (!isForGood) from.push(action.slice(0, action.length - steps.length));
    throw error;
  } finally {
    if (steps.length > 0) to.push(steps);
    await followRows(steps.flatMap((step) => step.functions));
    announce();
  }
  if (steps.length === 0) return tellUnchanged();
  selectRows(steps.flatMap((step) => step.functions));
  scrollToCell(cursor);
  tell(wording(message, { subject: shortened(action[0].subject) }));
}

/** @param {string} text */
const shortened = (text) =>
  text.length > LONGEST_SUBJECT ? `${text.slice(0, LONGEST_SUBJECT)}…` : text;
