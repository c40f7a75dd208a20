/** Saves changed rows one after another, and keeps whatever fails until it is saved or given up. */
import { ApiError, call, SIGNED_OUT } from "../api.js";
import { report } from "../messages.js";
import { labelsOf, sameLabels } from "./spans.js";

/** @import { Row, Stored, Trail } from "./rows.js" */

const RETRY_AFTER_MS = 3000;

export class Saver {
  /** @type {Set<Row>} */
  unsaved = new Set();
  /** @type {{row: Row, message: string, theirs?: Stored} | null} */
  trouble = null;
  hasSaved = false;
  #turn = Promise.resolve();

  /**
   * @param {Trail} trail
   * @param {() => void} onChange
   */
  constructor(trail, onChange) {
    this.trail = trail;
    this.onChange = onChange;
  }

  /** @param {Row} row */
  save(row) {
    this.unsaved.add(row);
    this.onChange();
    return this.flush();
  }

  /** Resolves when everything has been tried. */
  flush() {
    this.#turn = this.#turn.then(async () => {
      for (const row of this.unsaved) {
        if (this.trouble?.theirs || !(await this.#send(row))) break;
      }
      this.onChange();
    });
    return this.#turn;
  }

  /** @param {"mine" | "theirs"} winner */
  resolve(winner) {
    if (!this.trouble) return;
    const { row, theirs } = this.trouble;
    row.stored = theirs ?? row.stored;
    if (winner === "theirs") row.labels = labelsOf(row.stored);
    this.trouble = null;
    this.flush();
  }

  /**
   * Takes the server's version of a row, unless the expert has changes in it that are not there yet.
   * @param {Row} row
   */
  async reload(row) {
    const stored = await call("GET", this.trail.urlOf(row.stored.id));
    if (
      this.unsaved.has(row) ||
      (stored.revision < row.stored.revision && stored.blind === row.stored.blind)
    ) {
      return;
    }
    row.stored = stored;
    row.labels = labelsOf(stored);
  }

  /** @param {Row} row */
  async #send(row) {
    const url = this.trail.urlOf(row.stored.id);
    try {
      while (!sameLabels(row.labels, row.stored)) {
        const { labels, stored } = row;
        row.stored = {
          ...stored,
          ...(await call("PUT", url, {
            ...labels,
            revision: stored.revision,
            blind: stored.blind,
          })),
        };
        if (row.labels === labels) row.labels = labelsOf(row.stored);
        this.hasSaved = true;
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const theirs =
        error.status === 409 ? await call("GET", url).catch(() => undefined) : undefined;
      // If it was only the answer to an earlier try that got lost, there is nothing to choose between.
      if (!theirs || !sameLabels(theirs, row.labels)) {
        this.trouble = { row, message: error.message, theirs };
        if (error.status === 0 || error.status >= 500) {
          setTimeout(() => this.flush(), RETRY_AFTER_MS);
        }
        if (error.status === SIGNED_OUT) report(error, { retry: () => this.flush() });
        return false;
      }
      row.stored = theirs;
    }
    this.unsaved.delete(row);
    this.trouble = null;
    return true;
  }
}
