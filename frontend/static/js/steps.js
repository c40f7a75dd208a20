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
 * @returns {Promise<Step | null | undefined>} null if nothing changed, undefined if it was refused
 *   or given up
 */
export function act(url, body, method = "POST") {
  unsaved += 1;
  return inTurn(async () => {
    const fields = typeof body === "function" ? body() : body;
    const step = await send(method, url, fields).finally(() => (unsaved -= 1));
    if (step) {
      showLastStep(step, "done");
      await show(step);
    }
    return step;
  });
}

/** @type {(method: string, url: string, body: object) => Promise<Step | null | undefined>} */
async function send(method, url, body) {
  try {
    const step = await call(method, url, body);
    withdrawComplaint();
    if (!step) tellUnchanged();
    return step;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const answer = await askHowToGoOn(error);
    return answer ? send(method, url, { ...body, ...answer }) : undefined;
  }
}

/**
 * @param {ApiError} error
 * @returns {Promise<object | null>} what to send it again with, or null to give up
 */
async function askHowToGoOn(error) {
  if (error.isQuestion) {
    if (await askToGoOn(error)) return { anyway: true };
  } else if (error.clashes.length > 0) {
    if ((await askWhoseVersion(error.clashes)) === "mine") return { revision: error.revision };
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
