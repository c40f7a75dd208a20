/** The expert's edits to the row on screen, and undoing them. */
import { Trail } from "./rows.js";
import { Saver } from "./saver.js";
import {
  marksOf,
  overlap,
  resized,
  sameLabels,
  trimmed,
  withEdge,
  withoutSpan,
  withSpan,
} from "./spans.js";

/**
 * @import { Row } from "./rows.js"
 * @import { Labels, Mark, Span } from "./spans.js"
 * @typedef {{undo: () => unknown, redo: () => unknown}} Step
 * @typedef {{edge: "start" | "end", first: number, pick: (token: Span) => void}} Aim A wait for a token to be picked.
 */

export const AIM_KEYS = [..."abcdefghijklmnopqrstuvwxyz1234567890"];

export class Editor {
  chosen = 0;
  /** @type {Aim | null} */
  aim = null;
  /** @type {Step[]} */
  done = [];
  /** @type {Step[]} */
  undone = [];
  /** @type {{labels?: Labels, stored?: Row["stored"], marks: Mark[]}} One key asks for the marks many times. */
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

  get name() {
    return this.mark
      ? [...(this.trail.current?.stored.text ?? "")].slice(...this.mark.span).join("")
      : "";
  }

  /** @returns {Span[]} */
  get tokens() {
    return this.trail.current?.stored.tags.map(([start, end]) => [start, end]) ?? [];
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
    const [before, after] = [row.labels, change(row.labels)];
    if (sameLabels(before, after)) return;
    this.remember({ undo: () => this.#put(row, before), redo: () => this.#put(row, after) });
    this.#put(row, after, isCorrection);
  }

  /** @param {Step} step */
  remember(step) {
    this.done.push(step);
    this.undone = [];
  }

  /**
   * @param {"undo" | "redo"} way
   * @returns {Promise<boolean>} whether there was a step to take
   */
  async travel(way) {
    const [from, to] = way === "undo" ? [this.done, this.undone] : [this.undone, this.done];
    const step = from.at(-1);
    if (!step) return false;
    await step[way]();
    to.push(...from.splice(-1));
    return true;
  }

  /**
   * @param {Span} span
   * @param {Span} [replaced]
   */
  label(span, replaced) {
    const exact = trimmed([...(this.trail.current?.stored.text ?? "")], span);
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
    this.edit(
      (labels) => ({
        ...this.marks.reduce((result, { span }) => treat(result, span), labels),
        done: true,
      }),
      isCorrection,
    );
  }

  /**
   * @param {Span} span
   * @param {"start" | "end"} edge
   */
  tokenAt(span, edge) {
    const touches = (/** @type {Span} */ token) => overlap(token, span);
    return Math.max(
      edge === "start" ? this.tokens.findIndex(touches) : this.tokens.findLastIndex(touches),
      0,
    );
  }

  /**
   * @param {"start" | "end"} edge
   * @param {number} by
   */
  nudge(edge, by) {
    const span = this.mark?.span;
    const token = span && this.tokens[this.tokenAt(span, edge) + by];
    if (span && token && (overlap(token, span) || by === (edge === "start" ? -1 : 1))) {
      this.label(withEdge(span, edge, token), span);
    }
  }

  /** @param {"start" | "end"} edge */
  aimAtEdge(edge) {
    const span = this.mark?.span;
    if (span) {
      this.#aimAround(this.tokenAt(span, edge), edge, (token) =>
        this.label(withEdge(span, edge, token), span),
      );
    }
  }

  aimAtNewSpan() {
    this.#aimAround(0, "start", (first) =>
      this.#aimAround(this.tokenAt(first, "start"), "end", (last) =>
        this.label(withEdge(first, "end", last)),
      ),
    );
  }

  /** @param {number} by how many tokens to shift the keys */
  shiftAim(by) {
    if (this.aim) {
      this.aim.first = Math.max(
        Math.min(this.aim.first + by, this.tokens.length - AIM_KEYS.length),
        0,
      );
    }
  }

  /** @param {string} key */
  pick(key) {
    const aim = this.aim;
    const token = aim && AIM_KEYS.includes(key) && this.tokens[aim.first + AIM_KEYS.indexOf(key)];
    if (!aim || !token) return;
    this.aim = null;
    aim.pick(token);
  }

  /** @type {(index: number, edge: Aim["edge"], pick: Aim["pick"]) => void} */
  #aimAround(index, edge, pick) {
    this.aim = this.isReadOnly ? null : { edge, first: index, pick };
    this.shiftAim(-AIM_KEYS.length / 2);
  }

  /** @type {(row: Row, labels: Labels, isCorrection?: boolean) => void} */
  #put(row, labels, isCorrection = true) {
    row.labels = labels;
    this.trail.index = this.trail.rows.indexOf(row);
    this.choose(this.chosen);
    const save = this.saver.save(row);
    if (isCorrection) this.trail.noteCorrection(save);
  }
}
