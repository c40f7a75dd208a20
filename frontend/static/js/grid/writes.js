/**
 * Sends the grid's changes one after another, so that each has the revisions that the last one
 * left.
 */
import { ApiError, call, SIGNED_OUT } from "../api.js";
import { byId, showState } from "../dom.js";
import { askToGoOn, askToSignIn, askWhoseVersion, report } from "../messages.js";
import { inTurn } from "../steps.js";

/** @typedef {Record<string, any>} Body */

/** The person was asked, and chose not to go on. */
export class Declined extends Error {}

let waiting = 0;

export const isSaving = () => waiting > 0;

/**
 * Runs a save in its turn, and reports a failure. It says whether it succeeded.
 * @type {(work: () => Promise<unknown>) => Promise<boolean>}
 */
export async function saveInTurn(work) {
  waiting += 1;
  showState(byId("grid-saving"), "saving");
  let isSaved = true;
  try {
    await inTurn(work);
  } catch (error) {
    isSaved = false;
    if (!(error instanceof Declined)) report(/** @type {Error} */ (error));
  }
  waiting -= 1;
  if (waiting === 0) showState(byId("grid-saving"), isSaved ? "saved" : "");
  return isSaved;
}

/**
 * Posts, and asks the person whatever the server wants to know first.
 * @param {string} url
 * @param {Body} [body]
 * @returns {Promise<any>}
 */
export async function post(url, body = {}) {
  try {
    return await call("POST", url, body);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const next = await askHowToGoOn(error, body);
    return next && post(url, next);
  }
}

/**
 * Asks the person, and gives what to send instead, if anything is left.
 * @type {(error: ApiError, body: Body) => Promise<Body | null>}
 */
async function askHowToGoOn(error, body) {
  if (error.clashes.length > 0) {
    const winner = await askWhoseVersion(error.clashes);
    if (winner === "mine") return { ...body, revision: error.revision };
    if (winner === "saved") {
      document.dispatchEvent(new Event("saved-taken"));
      return withoutClashes(body, error);
    }
  } else if (error.isQuestion) {
    if (await askToGoOn(error)) return { ...body, anyway: true };
  } else if (error.status === SIGNED_OUT) {
    if (await askToSignIn()) return body;
  } else {
    throw error;
  }
  throw new Declined();
}

/**
 * Leaves out the rows that clashed, so that the others can be saved.
 * @type {(body: Body, error: ApiError) => Body | null}
 */
function withoutClashes(body, { clashes }) {
  // A part is named as "12:dets", after its function.
  const lost = new Set(clashes.map(({ name }) => Number.parseInt(name)));
  // A paste has whole rows, and any other action only their ids.
  const list = body.rows ? "rows" : "functions";
  const rest = body[list].filter((/** @type {any} */ row) => !lost.has(row.function ?? row));
  if (rest.length === 0 || rest.length === body[list].length) return null;
  return { ...body, [list]: rest };
}
