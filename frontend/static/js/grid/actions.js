/** What an expert does to the rows. */
import { tell } from "../messages.js";
import { follow } from "./following.js";
import { remember } from "./history.js";
import { say, urls } from "./markup.js";
import { announce, inBatches, loadRows, savedRow, unsaved } from "./store.js";
import { post, save } from "./writes.js";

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
export async function act(url, bodies, { ids = [], looks = {} } = {}) {
  const shown = { ids: new Set(ids), changes: looks };
  unsaved.add(shown);
  announce();
  /** @type {Step[]} */
  const steps = [];
  const isSaved = await save(async () => {
    try {
      for (const body of await bodies()) {
        const step = await post(url, body);
        if (step) steps.push(step);
      }
    } finally {
      remember(steps);
      await follow([...new Set([...ids, ...steps.flatMap((step) => step.functions)])]);
    }
  });
  unsaved.delete(shown);
  announce();
  if (isSaved && steps.length === 0) tell(document.body.dataset.unchanged ?? "");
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

/** @type {(rows: Row[], fields: string[], body: Body) => Body[]} */
function forEach(rows, fields, body) {
  return inBatches(rows, ROWS_PER_STEP).map((some) => ({
    ...body,
    functions: some.map((row) => row.id),
    revision: revisionOf(some, fields),
  }));
}

/** @type {(ids: number[], changes: Body) => Promise<Step[] | null>} Makes the same changes to each row. */
export function edit(ids, changes) {
  const looks = changes.complexity ? { ...changes, rating: changes.complexity } : changes;
  return act(urls.edits, async () => forEach(await rowsOf(ids), Object.keys(changes), changes), {
    ids,
    looks,
  });
}

/** @type {(changes: Body[]) => Promise<Step[] | null>} Each changes its `function` in its own way, or adds one. */
export function editEach(changes) {
  const idsIn = (/** @type {Body[]} */ some) => some.flatMap((each) => each.function ?? []);
  const fields = [...new Set(changes.flatMap(Object.keys))];
  const bodyFor = async (/** @type {Body[]} */ rows) => ({
    rows,
    revision: revisionOf(await rowsOf(idsIn(rows)), fields),
  });
  return act(urls.pastes, () => Promise.all(inBatches(changes, ROWS_PER_PASTE).map(bodyFor)), {
    ids: idsIn(changes),
  });
}

/** @param {number[]} ids */
export function confirm(ids) {
  // One that a colleague has rejected since the list was read stays rejected.
  const unjudged = async () => (await rowsOf(ids)).filter((row) => !row.verdict);
  const looks = { verdict: "confirmed", is_waiting: false };
  return act(
    urls.verdicts,
    async () => forEach(await unjudged(), ["verdict"], { verdict: "confirmed" }),
    { ids, looks },
  );
}

/** @param {number[]} ids */
export function reopen(ids) {
  const confirmed = async () => (await rowsOf(ids)).filter((row) => row.verdict === "confirmed");
  return act(urls.verdicts, async () => forEach(await confirmed(), ["verdict"], { verdict: "" }), {
    ids,
  });
}

/** @type {(ids: number[], why: {reason: string, note: string}) => Promise<Step[] | null>} */
export async function remove(ids, why) {
  const counted = async () => (await rowsOf(ids)).filter((row) => row.is_counted);
  const bodies = async () => forEach(await counted(), ["verdict"], { verdict: "rejected", ...why });
  const steps = await act(urls.verdicts, bodies, { ids });
  if (steps?.length) tell(say("removed", { count: ids.length }));
  return steps;
}

/** @param {number[]} ids Gives them back the values that they had before any edit. */
export function reset(ids) {
  const fields = ["name", "kind", "modules", "change", "reuse", "dets", "refs", "complexity"];
  return act(urls.resets, async () => forEach(await rowsOf(ids), fields, {}), { ids });
}

/** @type {(ids: number[], fields: string[]) => Promise<unknown>} Gives the others the first row's values. */
export async function copyDown([first, ...others], fields) {
  const bodies = async () => {
    const [source, ...rows] = await rowsOf([first, ...others]);
    return forEach(rows, fields, Object.fromEntries(fields.map((name) => [name, source[name]])));
  };
  return act(urls.edits, bodies, { ids: others });
}
