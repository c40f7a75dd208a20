/**
 * Actions on functions, and the line that offers to undo the last one.
 *
 * A page shows that line with `{% last_step %}`, which loads nothing: the page imports this module. Its script calls
 * `act`, and gives `whenStepped` a way to show what a step wrote. Steps that forms take arrive there too.
 */
import { ApiError, call } from "./api.js";
import { byId, isForThePage, on, showState } from "./dom.js";
import { askToGoOn, askWhoseVersion, report, tell, withdrawComplaint } from "./messages.js";
import { load, refresh } from "./refresh.js";

/** @typedef {{id: number, action: string, subject: string, functions: number[]}} Step */

/** @type {(step: Step) => unknown} */
const refreshAll = () => refresh();
let show = refreshAll;
/** @type {Promise<unknown>} */
let last = Promise.resolve();
let unsaved = 0;

/** @param {(step: Step) => unknown} handle in place of a refresh of the whole content */
export function whenStepped(handle) {
  show = handle;
}

/**
 * Runs a task once those before it have been saved and shown, so that fast keys keep their order.
 * @template T
 * @param {() => Promise<T>} task
 */
export function inTurn(task) {
  const result = last.then(task);
  last = result.catch(() => {});
  return result;
}

/**
 * Takes a step, and asks the person whatever the server has to ask.
 * @param {string} url
 * @param {object | (() => object)} body A function is read in its turn, so it gets the newest revisions.
 * @param {string} [method]
 * @returns {Promise<Step | null | undefined>} null if nothing changed, undefined if it was refused or given up
 */
export function act(url, body, method = "POST") {
  unsaved += 1;
  return inTurn(async () => {
    const step = await send(method, url, typeof body === "function" ? body() : body).finally(
      () => (unsaved -= 1),
    );
    if (step) {
      offer(step, "done");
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
    if (!step) tell(document.body.dataset.unchanged ?? "");
    return step;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const answer = await answerTo(error);
    return answer ? send(method, url, { ...body, ...answer }) : undefined;
  }
}

/**
 * @param {ApiError} error
 * @returns {Promise<object | null>} what to send it again with, or null to give up
 */
async function answerTo(error) {
  if (error.isQuestion) return (await askToGoOn(error)) ? { anyway: true } : null;
  if (error.clashes.length > 0) {
    return (await askWhoseVersion(error.clashes)) === "mine" ? { revision: error.revision } : null;
  }
  let isRetried = false;
  await report(error, { retry: () => (isRetried = true) });
  return isRetried ? {} : null;
}

/** @type {(step: Step, state: "done" | "undone") => void} */
function offer(step, state) {
  const line = document.getElementById("last-step");
  if (!line) return;
  line.hidden = false;
  line.dataset[state === "done" ? "undoes" : "redoes"] = String(step.id);
  if (state === "done") delete line.dataset.redoes;
  byId("last-subject").textContent = step.subject;
  byId("undo-step").hidden = !line.dataset.undoes;
  showState(line, state);
}

/** @param {"undoes" | "redoes"} way */
function takeBack(way) {
  return inTurn(async () => {
    const { [way]: id, api = "", source = "" } = byId("last-step").dataset;
    if (!id) return tell(document.body.dataset.unchanged ?? "");
    const step = await send("POST", api.replace("/0/undo", `/${id}/undo`), {});
    if (step === undefined) return;
    if (step) await show(step);
    // Only the server knows which step lies before it.
    await load(source, byId("last-step"), "outerHTML").catch(() => {});
    if (step) offer(step, way === "undoes" ? "undone" : "done");
  });
}

window.addEventListener("beforeunload", (event) => unsaved > 0 && event.preventDefault());
on("click", "#undo-step", () => takeBack("undoes"));
on("click", "#redo-step", () => takeBack("redoes"));
document.addEventListener("keydown", (event) => {
  if (
    event.key.toLowerCase() !== "z" ||
    event.repeat ||
    event.defaultPrevented ||
    !isForThePage(event)
  ) {
    return;
  }
  const line = document.getElementById("last-step");
  const needsCtrl = line?.closest("[data-takes-letters]") && !event.ctrlKey && !event.metaKey;
  if (!line || needsCtrl) return;
  event.preventDefault();
  takeBack(event.shiftKey ? "redoes" : "undoes");
});
document.addEventListener("written", (/** @type {any} */ { detail: answer }) => {
  if (!answer?.action || !answer.functions) return;
  offer(answer, "done");
  // forms.js has refreshed the content by then, unless the form stands in a part of its own.
  if (show !== refreshAll) inTurn(async () => show(answer));
});
