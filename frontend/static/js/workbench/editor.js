/** The expert's edits to the row on screen, and undoing them. */
import { Saver } from "./saver.js";
import {
  marksOf,
  overlap,
  resized,
  sameLabels,
  tokensOf,
  trimmed,
  withEdge,
  withoutSpan,
  withSpan,
} from "./spans.js";

/**
 * @import { Row, Trail } from "./rows.js"
 * @import { Labels, Mark, Span } from "./spans.js"
 * @typedef {{undo: () => unknown, redo: () => unknown}} Edit
 * @typedef {{edge: "start" | "end", first: number, pick: (token: Span) => void}} Aim
 *   A wait for a token to be picked by its key. `first` is the token that has the first key.
 */

export const AIM_KEYS = [..."abcdefghijklmnopqrstuvwxyz1234567890"];

export class Editor {
  /** The index of the mark that the keys act on. */
  chosen = 0;
  /** @type {Aim | null} */
  aim = null;
  /** @type {Edit[]} */
  done = [];
  /** @type {Edit[]} */
  undone = [];
  /**
   * The last marks, which one key asks for many times.
   * @type {{labels?: Labels, stored?: Row["stored"], marks: Mark[]}}
   */
  #known = { marks: [] };

  /**
   * @param {Trail} trail
   * @param {boolean} isReadOnly
   * @param {() => void} onChange
   */
  constructor(trail, isReadOnly, onChange) {
    this.trail = trail;
    this.isReadOnly = isReadOnly;
    this.saver = new Saver(trail, onChange);
  }

  get marks() {
    const row = this.trail.current;
    if (!row) return [];
    const { labels, stored } = row;
    if (labels !== this.#known.labels || stored !== this.#known.stored) {
      this.#known = { labels, stored, marks: marksOf(labels, stored.suggestions) };
    }
    return this.#known.marks;
  }

  /** @returns {Mark | undefined} */
  get mark() {
    return this.marks[this.chosen];
  }

  /** The words of the chosen mark. */
  get name() {
    return this.mark ? this.#characters.slice(...this.mark.span).join("") : "";
  }

  get #characters() {
    return [...(this.trail.current?.stored.text ?? "")];
  }

  /** @returns {Span[]} */
  get tokens() {
    const row = this.trail.current;
    return row ? tokensOf(row.stored) : [];
  }

  /** @param {number} index */
  choose(index) {
    this.chosen = Math.max(Math.min(index, this.marks.length - 1), 0);
  }

  /**
   * @param {(labels: Labels) => Labels} change
   * @param {boolean} [isCorrection] Only a correction is worth making the next row wait for.
   */
  edit(change, isCorrection = true) {
    const row = this.trail.current;
    if (!row || this.isReadOnly) return;
    const before = row.labels;
    const after = change(before);
    if (sameLabels(before, after)) return;
    this.remember({
      undo: () => this.#setLabels(row, before),
      redo: () => this.#setLabels(row, after),
    });
    this.#setLabels(row, after, isCorrection);
  }

  /** @param {Edit} edit */
  remember(edit) {
    this.done.push(edit);
    this.undone = [];
  }

  /** @returns {Promise<boolean>} whether there was anything to undo */
  async undo() {
    const edit = this.done.at(-1);
    if (!edit) return false;
    await edit.undo();
    this.done.pop();
    this.undone.push(edit);
    return true;
  }

  /** @returns {Promise<boolean>} whether there was anything to redo */
  async redo() {
    const edit = this.undone.at(-1);
    if (!edit) return false;
    await edit.redo();
    this.undone.pop();
    this.done.push(edit);
    return true;
  }

  /**
   * @param {Span} span
   * @param {Span} [replaced]
   */
  label(span, replaced) {
    const exact = trimmed(this.#characters, span);
    if (!exact) return;
    this.edit((labels) => (replaced ? resized(labels, replaced, exact) : withSpan(labels, exact)));
    this.choose(this.marks.findIndex((mark) => overlap(mark.span, exact)));
  }

  remove() {
    const span = this.mark?.span;
    if (span) this.edit((labels) => withoutSpan(labels, span));
  }

  /** @param {typeof withSpan} treat what becomes of each label and suggestion */
  finish(treat) {
    const isCorrection = treat === withoutSpan && this.marks.length > 0;
    const spans = this.marks.map((mark) => mark.span);
    this.edit((labels) => ({ ...spans.reduce(treat, labels), done: true }), isCorrection);
  }

  /**
   * The index of the token at one edge of a span.
   * @param {Span} span
   * @param {"start" | "end"} edge
   */
  tokenAt(span, edge) {
    const touches = (/** @type {Span} */ token) => overlap(token, span);
    const { tokens } = this;
    const index = edge === "start" ? tokens.findIndex(touches) : tokens.findLastIndex(touches);
    return Math.max(index, 0);
  }

  /**
   * Moves one edge of the chosen span by a token. It keeps at least one.
   * @param {"start" | "end"} edge
   * @param {1 | -1} way
   */
  nudge(edge, way) {
    const span = this.mark?.span;
    const token = span && this.tokens[this.tokenAt(span, edge) + way];
    if (!span || !token) return;
    const grows = edge === "start" ? way < 0 : way > 0;
    if (grows || overlap(token, span)) this.label(withEdge(span, edge, token), span);
  }

  /** @param {"start" | "end"} edge */
  aimAtEdge(edge) {
    const span = this.mark?.span;
    if (!span) return;
    const moveEdge = (/** @type {Span} */ token) => this.label(withEdge(span, edge, token), span);
    this.#aimAround(this.tokenAt(span, edge), edge, moveEdge);
  }

  /** Asks for the first token of a new span, and then for its last. */
  aimAtNewSpan() {
    this.#aimAround(0, "start", (first) => {
      const labelUpTo = (/** @type {Span} */ last) => this.label(withEdge(first, "end", last));
      this.#aimAround(this.tokenAt(first, "start"), "end", labelUpTo);
    });
  }

  /** @param {number} by how many tokens to shift the keys */
  shiftAim(by) {
    if (!this.aim) return;
    const furthest = this.tokens.length - AIM_KEYS.length;
    this.aim.first = Math.max(Math.min(this.aim.first + by, furthest), 0);
  }

  /** @param {string} key that is shown on a token */
  pick(key) {
    const { aim } = this;
    if (!aim || !AIM_KEYS.includes(key)) return;
    const token = this.tokens[aim.first + AIM_KEYS.indexOf(key)];
    if (!token) return;
    this.aim = null;
    aim.pick(token);
  }

  /** @type {(index: number, edge: Aim["edge"], pick: Aim["pick"]) => void} */
  #aimAround(index, edge, pick) {
    this.aim = this.isReadOnly ? null : { edge, first: index, pick };
    this.shiftAim(-AIM_KEYS.length / 2);
  }

  /** @type {(row: Row, labels: Labels, isCorrection?: boolean) => void} */
  #setLabels(row, labels, isCorrection = true) {
    row.labels = labels;
    this.trail.index = this.trail.rows.indexOf(row);
    this.choose(this.chosen);
    const save = this.saver.save(row);
    if (isCorrection) this.trail.noteCorrection(save);
  }
}
