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
 * @typedef {{stored: Stored, labels: Labels}} Row With the labels that are on screen.
 */

/** @type {(stored: Stored) => Row} */
const asRow = (stored) => ({ stored, labels: labelsOf(stored) });

export class Trail {
  /** @type {Row[]} */
  rows = [];
  /** One past the last row means that there are no more. */
  index = -1;
  /** @type {Promise<Row | null> | null} */
  #ahead = null;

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
    this.#append(asRow(await call("GET", this.urlOf(id))));
  }

  async forward() {
    if (this.index < this.rows.length - 1) {
      this.index++;
      return;
    }
    const row = (await this.#ahead) ?? (await this.#fetchNext());
    if (row) this.#append(row);
    else this.index = this.rows.length;
  }

  back() {
    this.index = Math.max(this.index - 1, 0);
  }

  /** For after something else has changed rows on the server. */
  fetchAheadAgain() {
    this.#ahead = this.#fetchNext().catch(() => null);
  }

  /** @param {Row} row */
  #append(row) {
    this.index = this.rows.push(row) - 1;
    this.fetchAheadAgain();
  }

  async #fetchNext() {
    const last = this.rows.at(-1);
    const skip = this.rows.filter(({ stored }) => !stored.done).map(({ stored }) => stored.id);
    const stored = await (this.search === null
      ? call("POST", `${this.api}/next`, { skip: skip.slice(-5000), order: this.order })
      : call("GET", `${this.api}/following?${this.search}${last ? `&after=${last.stored.id}` : ""}`));
    return stored && asRow(stored);
  }
}
