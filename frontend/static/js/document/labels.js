/** Labels words through the workbench's route, so that they are the same labels. */
import { call } from "../api.js";
import { withdrawComplaint } from "../messages.js";
import { refresh } from "../refresh.js";
import {
  isUnusuallyLong,
  labelsOf,
  overlap,
  sameLabels,
  snapped,
  tokensOf,
  withoutSpan,
  withSpan,
} from "../workbench/spans.js";
import { pageData } from "./page.js";
import { offerUndo } from "./undoing.js";

/**
 * @import { Labels, Span } from "../workbench/spans.js"
 * @import { Words } from "./selection.js"
 */

/**
 * The revision that this page last gave each row, which undoing starts from.
 * @type {Map<string, number>}
 */
const revisions = new Map();

/** @type {(passage: HTMLElement, selector: string) => Span[]} */
const spansIn = (passage, selector) =>
  [...passage.querySelectorAll(selector)].map((mark) =>
    JSON.parse(mark.getAttribute("data-span") ?? ""),
  );

/**
 * Saves over the revision that the passage shows, so that nobody's labels are changed unseen.
 * @param {HTMLElement} passage
 * @param {string} subject
 * @param {(labels: Labels, tokens: Span[]) => Labels} change
 */
async function editLabels(passage, subject, change) {
  const url = `${pageData.api}/requirements/${passage.dataset.row}/annotation`;
  try {
    const row = await call("GET", url);
    const save = async (/** @type {Labels} */ labels, /** @type {number} */ revision) => {
      const saved = await call("PUT", url, { ...labels, revision, blind: row.blind });
      revisions.set(url, saved.revision);
    };
    const before = labelsOf(row);
    const after = change(before, tokensOf(row));
    if (sameLabels(before, after)) return;
    await save(after, Number(passage.dataset.labels));
    withdrawComplaint();
    offerUndo(subject, () => save(before, revisions.get(url) ?? 0));
  } finally {
    await refresh();
  }
}

/** @param {Words} words */
export async function labelWords({ passage, span, text }) {
  if (isUnusuallyLong(span) && !confirm(pageData.askIfLong)) return;
  await editLabels(passage, text, (labels, tokens) => withSpan(labels, snapped(span, tokens)));
}

/**
 * Removes the labels in the words, and turns down the suggestions.
 * @param {Words} words
 */
export function unlabelWords({ passage, span, text }) {
  const touched = spansIn(passage, ".labelled, .suggested").filter((mark) => overlap(mark, span));
  return editLabels(passage, text, (labels) => touched.reduce(withoutSpan, labels));
}

/**
 * Accepts the suggestions that a passage shows, and marks it as done.
 * @type {(passage: HTMLElement, subject: string) => Promise<void>}
 */
export function finishLabels(passage, subject) {
  return editLabels(passage, subject, (labels) => ({
    ...spansIn(passage, ".suggested").reduce(withSpan, labels),
    done: true,
  }));
}
