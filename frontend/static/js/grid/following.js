/** Brings the grid up to date after a change, reading no more than the change can have touched. */
import { report } from "../messages.js";
import { pathText } from "./cells.js";
import { root } from "./markup.js";
import { count, indexOf, loadOrder, loadRows, loadTotals, markStale, savedRow } from "./store.js";
import { shownIds } from "./table.js";

const MOST_READ_AT_ONCE = 100;

/** The panel listens for this. */
const sayFollowed = () => root.dispatchEvent(new Event("followed"));

/**
 * The module that a row is shown in, or null if it is not shown.
 * @param {number} id
 */
function moduleOf(id) {
  const row = savedRow(id);
  return row?.is_counted && indexOf(id) >= 0 ? pathText(row.modules) : null;
}

/** @param {number[]} ids of the functions that were written */
export async function followRows(ids) {
  const before = ids.map(moduleOf);
  markStale(ids);
  // The next edit need not wait for the totals, which are all that costs more in a larger count.
  followTotals().catch(report);
  sayFollowed();
  if (ids.length > MOST_READ_AT_ONCE) return readAgain();
  await loadRows(ids);
  const mayHaveMoved = ids.some((id, at) => before[at] === null || before[at] !== moduleOf(id));
  if (mayHaveMoved) await readAgain();
}

async function followTotals() {
  const known = count.totals.others_step;
  await loadTotals();
  if (count.totals.others_step !== known) root.dispatchEvent(new Event("outdated"));
}

/** Reads the order and the rows in view: a row that comes or goes can change others' cells. */
async function readAgain() {
  markStale();
  await Promise.all([loadOrder(), loadRows(shownIds())]);
}

export async function followEverything() {
  sayFollowed();
  await Promise.all([readAgain(), loadTotals()]);
}
