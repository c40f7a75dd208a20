/** The requirements that the expert has seen, and the next one, which is fetched ahead. */
import { call } from "../api.js";
import { labelsOf } from "./spans.js";

/**
 * @import { Labels, Span, Suggestion } from "./spans.js"
 *
 * @typedef {Labels & {
 *   id: number, title: string, module: string, text: string, language: string, state: string,
 *   revision: number, blind: boolean, tags: [number, number, string][], suggestions: Suggestion[],
 *   opinions: {author: string, spans: Span[]}[], comments: number,
 *   text_before: string | null, text_after: string | null, previous_text: string | null,
 * }} Stored A requirement as the server has it.
 *
 * @typedef {object} Row
 * @property {Stored} stored
 * @property {Labels} labels those on screen
 * @property {number} corrections how many of the expert's corrections its suggestions have followed
 */

// On a slower connection the expert goes on with the suggestions that were fetched ahead.
const LONGEST_WAIT_MS = 500;
const MOST_SKIPPED = 5000;

/** @type {(stored: Stored, corrections: number) => Row} */
const asRow = (stored, corrections) => ({ stored, labels: labelsOf(stored), corrections });

/** The rows that the expert has been through on this page, in order. */
export class Trail {
  /** @type {Row[]} */
  rows = [];
  /** One past the last row means that there are no more. */
  index = -1;
  /** @type {Promise<Row | null> | null} */
  #ahead = null;
  #corrections = 0;
  #lastSave = Promise.resolve();

  /**
   * @param {string} api the project's address in the API
   * @param {string | null} search a filter to go through in order; null to be handed rows
   * @param {string} order
   */
  constructor(api, search, order) {
    this.api = api;
    this.search = search;
    this.order = order;
  }

  /** @returns {Row | undefined} */
  get current() {
    return this.rows[this.index];
  }

  /** @param {number | string} id */
  urlOf(id) {
    return `${this.api}/requirements/${encodeURIComponent(id)}/annotation`;
  }

  /** @param {string} id */
  async open(id) {
    this.#append(asRow(await call("GET", this.urlOf(id)), this.#corrections));
  }

  async forward() {
    const seen = this.rows[this.index + 1];
    const row = seen ?? (await this.#ahead) ?? (await this.#fetchNext());
    if (row) await this.#followCorrections(row);
    if (!row) this.index = this.rows.length;
    else if (seen) this.index = this.rows.indexOf(seen);
    else this.#append(row);
  }

  /** @param {Promise<void>} save Once it has ended, other rows may have other suggestions. */
  noteCorrection(save) {
    this.#corrections++;
    this.#lastSave = save;
  }

  back() {
    this.index = Math.max(this.index - 1, 0);
  }

  /** Fetches the next row ahead, in place of one that may be out of date. */
  fetchAheadAgain() {
    this.#ahead = this.#fetchNext().catch(() => null);
  }

  /** @param {Row} row */
  #append(row) {
    this.index = this.rows.push(row) - 1;
    this.fetchAheadAgain();
  }

  /**
   * Fetches a row's suggestions again, if the expert has corrected any since it was fetched.
   * @param {Row} row
   */
  async #followCorrections(row) {
    if (row.corrections === this.#corrections || row.labels.done || row.stored.blind) return;
    const fetching = this.#lastSave
      .then(() => call("GET", this.urlOf(row.stored.id)))
      .catch(() => null);
    const stored = await Promise.race([
      fetching,
      new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS)),
    ]);
    if (!stored) return;
    row.stored = { ...row.stored, suggestions: stored.suggestions };
    row.corrections = this.#corrections;
  }

  async #fetchNext() {
    const corrections = this.#corrections;
    const stored = await (this.search === null ? this.#askForRow() : this.#findNextMatch());
    return stored && asRow(stored, corrections);
  }

  #askForRow() {
    const skipped = this.rows.filter(({ stored }) => !stored.done);
    const skip = skipped.slice(-MOST_SKIPPED).map(({ stored }) => stored.id);
    return call("POST", `${this.api}/next`, { skip, order: this.order });
  }

  #findNextMatch() {
    const last = this.rows.at(-1);
    const after = last ? `&after=${last.stored.id}` : "";
    return call("GET", `${this.api}/following?${this.search}${after}`);
  }
}
