/** Saves changed rows one after another, and keeps whatever fails until it is saved or given up. */
import { ApiError, call, CONFLICT, FIRST_SERVER_ERROR, NO_ANSWER, SIGNED_OUT } from "../api.js";
import { report } from "../messages.js";
import { labelsOf, sameLabels } from "./spans.js";

/** @import { Row, Stored, Trail } from "./rows.js" */

const RETRY_AFTER_MS = 3000;

export class Saver {
  /** @type {Set<Row>} */
  unsaved = new Set();
  /**
   * Why a row is not saved. After a clash, `theirs` is the saved version.
   * @type {{row: Row, message: string, theirs?: Stored} | null}
   */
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
   * Takes the server's version of a row, unless the expert has changes in it that are not there
   * yet.
   * @param {Row} row
   */
  async reload(row) {
    const stored = await call("GET", this.trail.urlOf(row.stored.id));
    const isOlder = stored.revision < row.stored.revision && stored.blind === row.stored.blind;
    if (isOlder || this.unsaved.has(row)) return;
    row.stored = stored;
    row.labels = labelsOf(stored);
  }

  /**
   * @param {Row} row
   * @returns {Promise<boolean>} whether the server has its labels
   */
  async #send(row) {
    try {
      // The expert may edit it again while it is being saved.
      while (!sameLabels(row.labels, row.stored)) await this.#put(row);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const theirs = error.status === CONFLICT ? await this.#savedVersion(row) : undefined;
      if (!theirs || !sameLabels(theirs, row.labels)) {
        this.trouble = { row, message: error.message, theirs };
        this.#tryAgainAfter(error);
        return false;
      }
      // Only the answer to an earlier try was lost, so there is nothing to choose between.
      row.stored = theirs;
    }
    this.unsaved.delete(row);
    this.trouble = null;
    return true;
  }

  /** @param {Row} row */
  async #put(row) {
    const { labels, stored } = row;
    const body = { ...labels, revision: stored.revision, blind: stored.blind };
    const saved = await call("PUT", this.trail.urlOf(stored.id), body);
    row.stored = { ...stored, ...saved };
    if (row.labels === labels) row.labels = labelsOf(row.stored);
    this.hasSaved = true;
  }

  /** @type {(row: Row) => Promise<Stored | undefined>} */
  #savedVersion(row) {
    return call("GET", this.trail.urlOf(row.stored.id)).catch(() => undefined);
  }

  /** @param {ApiError} error A refusal is not tried again. */
  #tryAgainAfter(error) {
    if (error.status === SIGNED_OUT) {
      report(error, { retry: () => this.flush() });
    } else if (error.status === NO_ANSWER || error.status >= FIRST_SERVER_ERROR) {
      setTimeout(() => this.flush(), RETRY_AFTER_MS);
    }
  }
}
