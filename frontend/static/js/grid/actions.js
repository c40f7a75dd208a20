/** What an expert does to the rows. */
import { tell, tellUnchanged } from "../messages.js";
import { followRows } from "./following.js";
import { rememberAction } from "./history.js";
import { urls, wording } from "./markup.js";
import { announce, inBatches, loadRows, savedRow, unsaved } from "./store.js";
import { post, saveInTurn } from "./writes.js";

/**
 * @import { Row } from "./store.js"
 * @import { Step } from "../steps.js"
 * @import { Body } from "./writes.js"
 */

// No request then keeps other people's saves waiting for long.
const ROWS_PER_STEP = 500;
const ROWS_PER_PASTE = 100;

/**
 * Sends one action, and shows its result.
 * @param {string} url
 * @param {() => Body[] | Promise<Body[]>} bodies It is called once the earlier actions are saved.
 * @param {object} [options]
 * @param {number[]} [options.ids] the rows that it concerns, which are read again whatever happens
 * @param {Body} [options.looks] how these are to look meanwhile
 * @returns {Promise<Step[] | null>} null if it failed
 */
export async function saveAction(url, bodies, { ids = [], looks = {} } = {}) {
  const shown = { ids: new Set(ids), changes: looks };
  unsaved.add(shown);
  announce();
  /** @type {Step[]} */
  const steps = [];
  const isSaved = await saveInTurn(async () => {
    try {
      for (const body of await bodies()) {
        const step = await post(url, body);
        if (step) steps.push(step);
      }
    } finally {
      rememberAction(steps);
      const written = steps.flatMap((step) => step.functions);
      await followRows([...new Set([...ids, ...written])]);
    }
  });
  unsaved.delete(shown);
  announce();
  if (isSaved && steps.length === 0) tellUnchanged();
  return isSaved ? steps : null;
}

/** @type {(ids: number[]) => Promise<Row[]>} */
async function rowsOf(ids) {
  await loadRows(ids);
  return ids.flatMap((id) => savedRow(id) ?? []);
}

/** @type {(rows: Row[], fields: string[]) => string} */
const revisionOf = (rows, fields) =>
  rows.flatMap((row) => fields.flatMap((name) => row.revisions[name] ?? [])).join(",");

/**
 * Makes the requests that send one body for many rows, with the revisions of these fields.
 * @type {(rows: Row[], fields: string[], body: Body) => Body[]}
 */
function bodiesFor(rows, fields, body) {
  return inBatches(rows, ROWS_PER_STEP).map((some) => ({
    ...body,
    functions: some.map((row) => row.id),
    revision: revisionOf(some, fields),
  }));
}

/**
 * Makes the same changes to each row.
 * @type {(ids: number[], changes: Body) => Promise<Step[] | null>}
 */
export function editRows(ids, changes) {
  const looks = changes.complexity ? { ...changes, rating: changes.complexity } : changes;
  const bodies = async () => bodiesFor(await rowsOf(ids), Object.keys(changes), changes);
  return saveAction(urls.edits, bodies, { ids, looks });
}

/**
 * Saves a different change for each row. One with no `function` adds a row.
 * @type {(changes: Body[]) => Promise<Step[] | null>}
 */
export function editEach(changes) {
  const idsIn = (/** @type {Body[]} */ some) => some.flatMap((change) => change.function ?? []);
  const fields = [...new Set(changes.flatMap(Object.keys))];
  const bodyFor = async (/** @type {Body[]} */ rows) => ({
    rows,
    revision: revisionOf(await rowsOf(idsIn(rows)), fields),
  });
  const bodies = () => Promise.all(inBatches(changes, ROWS_PER_PASTE).map(bodyFor));
  return saveAction(urls.pastes, bodies, { ids: idsIn(changes) });
}

/**
 * Gives a verdict on those of the rows that it applies to, as they are when its turn comes.
 * @param {number[]} ids
 * @param {(row: Row) => boolean} applies
 * @param {Body} verdict
 * @param {Body} [looks]
 */
function judge(ids, applies, verdict, looks) {
  const bodies = async () => {
    const rows = await rowsOf(ids);
    return bodiesFor(rows.filter(applies), ["verdict"], verdict);
  };
  return saveAction(urls.verdicts, bodies, { ids, looks });
}

/** @param {number[]} ids */
export function confirmRows(ids) {
  const looks = { verdict: "confirmed", is_waiting: false };
  // One that a colleague has rejected since the list was read stays rejected.
  return judge(ids, (row) => !row.verdict, { verdict: "confirmed" }, looks);
}

/** @param {number[]} ids */
export function takeBackVerdicts(ids) {
  return judge(ids, (row) => row.verdict === "confirmed", { verdict: "" });
}

/** @type {(ids: number[], why: {reason: string, note: string}) => Promise<Step[] | null>} */
export async function removeRows(ids, why) {
  const steps = await judge(ids, (row) => row.is_counted, { verdict: "rejected", ...why });
  if (steps?.length) tell(wording("removed", { count: ids.length }));
  return steps;
}

/**
 * Gives rows back the values that they had before any edit.
 * @param {number[]} ids
 */
export function resetRows(ids) {
  const fields = ["name", "kind", "modules", "change", "reuse", "dets", "refs", "complexity"];
  return saveAction(urls.resets, async () => bodiesFor(await rowsOf(ids), fields, {}), { ids });
}

/**
 * Gives the other rows the first row's values of these fields.
 * @type {(ids: number[], fields: string[]) => Promise<unknown>}
 */
export async function copyDown([first, ...others], fields) {
  const bodies = async () => {
    const [source, ...rows] = await rowsOf([first, ...others]);
    const values = Object.fromEntries(fields.map((name) => [name, source[name]]));
    return bodiesFor(rows, fields, values);
  };
  return saveAction(urls.edits, bodies, { ids: others });
}
