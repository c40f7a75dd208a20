/**
 * Actions on functions, and the line that offers to undo the last one.
 *
 * A page shows that line with `{% last_step %}`, which loads nothing: the page imports this module.
 * Its script calls `act`, and gives `whenStepped` a way to show what a step wrote. Steps that forms
 * take arrive there too.
 */
import { ApiError, call, SIGNED_OUT, withId } from "./api.js";
import { byId, isForThePage, on, showState } from "./dom.js";
import {
  askToGoOn,
  askToSignIn,
  askWhoseVersion,
  report,
  tellUnchanged,
  withdrawComplaint,
} from "./messages.js";
import { loadInto, refresh } from "./refresh.js";

/** @typedef {{id: number, action: string, subject: string, functions: number[]}} Step */

/** The step clashed with a change made elsewhere, and the person chose to keep that. */
export const SAVED_TAKEN = Symbol("saved taken");

/**
 * @typedef {Step | null | undefined | typeof SAVED_TAKEN} Outcome
 *   null if nothing changed, undefined if it was refused or put off
 */

/** @type {(step: Step) => unknown} */
const refreshAll = () => refresh();
let show = refreshAll;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let unsaved = 0;

/**
 * Sets how the page shows a step, in place of a refresh of the whole content.
 * @param {(step: Step) => unknown} handle
 */
export function whenStepped(handle) {
  show = handle;
}

/**
 * Runs a task once those before it have been saved and shown, so that fast keys keep their order.
 * @template T
 * @param {() => Promise<T>} task
 */
export function inTurn(task) {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return result;
}

/**
 * Takes a step, and asks the person whatever the server has to ask.
 * @param {string} url
 * @param {object | (() => object)} body A function is read in its turn, so it gets the newest
 *   revisions.
 * @param {string} [method]
 * @returns {Promise<Outcome>}
 */
export async function act(url, body, method = "POST") {
  unsaved += 1;
  const outcome = await inTurn(async () => {
    const fields = typeof body === "function" ? body() : body;
    const step = await send(method, url, fields).finally(() => (unsaved -= 1));
    if (step && step !== SAVED_TAKEN) {
      showLastStep(step, "done");
      await show(step);
    }
    return step;
  });
  // In a turn of its own, since steps that wait must still clash with what has not been seen.
  if (outcome === SAVED_TAKEN) await inTurn(() => refresh());
  return outcome;
}

/** @type {(method: string, url: string, body: object) => Promise<Outcome>} */
async function send(method, url, body) {
  try {
    const step = await call(method, url, body);
    withdrawComplaint();
    if (!step) tellUnchanged();
    return step;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const answer = await askHowToGoOn(error);
    if (answer === SAVED_TAKEN) return answer;
    return answer ? send(method, url, { ...body, ...answer }) : undefined;
  }
}

/**
 * @param {ApiError} error
 * @returns {Promise<object | null | typeof SAVED_TAKEN>} what to send it again with, if anything
 */
async function askHowToGoOn(error) {
  if (error.isQuestion) {
    if (await askToGoOn(error)) return { anyway: true };
  } else if (error.clashes.length > 0) {
    const winner = await askWhoseVersion(error.clashes);
    if (winner === "mine") return { revision: error.revision };
    if (winner === "saved") return SAVED_TAKEN;
  } else if (error.status === SIGNED_OUT) {
    if (await askToSignIn()) return {};
  } else {
    await report(error);
  }
  return null;
}

/** @type {(step: Step, state: "done" | "undone") => void} */
function showLastStep(step, state) {
  const line = document.getElementById("last-step");
  if (!line) return;
  line.hidden = false;
  if (state === "done") {
    line.dataset.undoes = String(step.id);
    delete line.dataset.redoes;
  } else {
    line.dataset.redoes = String(step.id);
  }
  byId("last-subject").textContent = step.subject;
  byId("undo-step").hidden = !line.dataset.undoes;
  showState(line, state);
}

/**
 * Undoes the step that the line names. To redo is to undo the step that undid.
 * @param {"undoes" | "redoes"} way
 */
function takeBack(way) {
  return inTurn(async () => {
    const { [way]: id, api = "", source = "" } = byId("last-step").dataset;
    if (!id) return tellUnchanged();
    const step = await send("POST", withId(api, id), {});
    if (step === undefined) return;
    if (step === SAVED_TAKEN) return refresh();
    if (step) await show(step);
    // Only the server knows which step lies before it.
    await loadInto(source, byId("last-step"), "outerHTML").catch(() => {});
    if (step) showLastStep(step, way === "undoes" ? "undone" : "done");
  });
}

/**
 * Whether it is Z, whatever Caps Lock makes of it. With Shift it means redo.
 * @param {KeyboardEvent} event
 */
export const isUndoKey = (event) =>
  event.key.toLowerCase() === "z" && !event.repeat && isForThePage(event);

window.addEventListener("beforeunload", (event) => {
  if (unsaved > 0) event.preventDefault();
});
on("click", "#undo-step", () => takeBack("undoes"));
on("click", "#redo-step", () => takeBack("redoes"));
document.addEventListener("keydown", (event) => {
  if (!isUndoKey(event) || event.defaultPrevented || !document.getElementById("last-step")) return;
  event.preventDefault();
  takeBack(event.shiftKey ? "redoes" : "undoes");
});
document.addEventListener("written", (/** @type {any} */ { detail: answer }) => {
  if (!answer?.action || !answer.functions) return;
  showLastStep(answer, "done");
  // forms.js has refreshed the content by then, unless the form stands in a part of its own.
  if (show !== refreshAll) inTurn(async () => show(answer));
});
