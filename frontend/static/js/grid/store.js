/**
 * What the grid knows of the count. It has the order of all rows, and the cells of those that were
 * shown.
 */
import { call } from "../api.js";
import { byId } from "../dom.js";
import { urls } from "./markup.js";

/**
 * @typedef {Record<string, any> & {
 *   id: number, name: string, modules: string[], revisions: Record<string, string>,
 * }} Row
 * @typedef {{path: string[], size: number, rows: number, waiting: number}} Module
 * @typedef {object} Totals
 * @property {number} size
 * @property {number} priced
 * @property {number} rows
 * @property {number} waiting
 * @property {Record<string, number>} kinds
 * @property {Module[]} modules
 * @property {{id: number, subject: string} | null} own_step
 * @property {number | null} others_step
 * @typedef {{ids: Set<number>, changes: Record<string, unknown>}} Unsaved
 */

const ROWS_PER_REQUEST = 250;
const start = JSON.parse(byId("grid-start").textContent ?? "");

export const count = {
  /** @type {number[]} */
  ids: start.ids,
  /** @type {Totals} */
  totals: start.totals,
};
export const filters = {
  q: "",
  kind: "",
  isOpen: false,
  module: /** @type {string[] | null} */ (null),
};
/**
 * Edits that are on their way, and are shown as if they had arrived.
 * @type {Set<Unsaved>}
 */
export const unsaved = new Set();

/** @type {Map<number, Row>} */
const rows = new Map(start.rows.map((/** @type {Row} */ row) => [row.id, row]));
/**
 * The request that reads each row, or has read it. A stale row has none.
 * @type {Map<number, Promise<void>>}
 */
const readings = new Map([...rows.keys()].map((id) => [id, Promise.resolve()]));
let indexes = indexesOf(count.ids);
let orderTurn = 0;
let totalsTurn = 0;

/** @type {(() => void)[]} */
const listeners = [];
export const onChange = (/** @type {() => void} */ listener) => listeners.push(listener);
/** Tells every listener that something has changed. */
export const announce = () => listeners.forEach((listener) => listener());

/** @param {number[]} ids */
function indexesOf(ids) {
  return new Map(ids.map((id, index) => [id, index]));
}

/** @param {number} id */
export const indexOf = (id) => indexes.get(id) ?? -1;

/** @param {number} id */
export const savedRow = (id) => rows.get(id);

/**
 * A row with the edits that are still on their way.
 * @type {(id: number) => Row | undefined}
 */
export function shownRow(id) {
  let row = rows.get(id);
  for (const { ids, changes } of unsaved) {
    if (row && ids.has(id)) row = { ...row, ...changes };
  }
  return row;
}

/** @type {<T>(items: T[], size: number) => T[][]} */
export function inBatches(items, size) {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  );
}

/**
 * Reads those of these rows that are missing or stale.
 * @param {number[]} ids
 */
export async function loadRows(ids) {
  const wanted = ids.filter((id) => !readings.has(id));
  let last = Promise.resolve();
  // One at a time, so that a long selection leaves the server free for others.
  for (const batch of inBatches(wanted, ROWS_PER_REQUEST)) last = read(batch, last);
  await Promise.all(new Set(ids.map((id) => readings.get(id))));
}

/** @type {(ids: number[], earlier: Promise<void>) => Promise<void>} */
function read(ids, earlier) {
  const query = new URLSearchParams(ids.map((id) => ["id", String(id)]));
  const stillWanted = () => ids.filter((id) => readings.get(id) === reading);
  /** @type {Promise<void>} */
  const reading = earlier
    .then(() => call("GET", `${urls.rows}?${query}`))
    .then(
      (answer) => {
        const found = new Map(answer.rows.map((/** @type {Row} */ row) => [row.id, row]));
        for (const id of stillWanted()) {
          if (found.has(id)) rows.set(id, found.get(id));
          else rows.delete(id);
        }
        announce();
      },
      (error) => {
        markStale(stillWanted());
        throw error;
      },
    );
  for (const id of ids) readings.set(id, reading);
  return reading;
}

/**
 * Marks rows to be read again. Until then they are shown as they were.
 * @param {number[]} ids
 */
export function markStale(ids = [...readings.keys()]) {
  for (const id of ids) readings.delete(id);
}

export async function loadOrder() {
  const { q, kind, isOpen, module } = filters;
  const query = new URLSearchParams({ q, kind, is_open: String(isOpen) });
  // One empty name asks for the rows in no module.
  if (module?.length === 0) query.append("module", "");
  for (const name of module ?? []) query.append("module", name);
  const turn = ++orderTurn;
  const { ids } = await call("GET", `${urls.order}?${query}`);
  if (turn !== orderTurn) return;
  count.ids = ids;
  indexes = indexesOf(ids);
  announce();
}

export async function loadTotals() {
  const turn = ++totalsTurn;
  const totals = await call("GET", urls.totals);
  if (turn !== totalsTurn) return;
  count.totals = totals;
  announce();
}
