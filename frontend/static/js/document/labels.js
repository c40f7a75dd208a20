/** Labels words through the workbench's route, so that they are the same labels. */
import { call } from "../api.js";
import { withdrawComplaint } from "../messages.js";
import { refresh } from "../refresh.js";
import {
  labelsOf,
  LONGEST_USUAL_NAME,
  overlap,
  sameLabels,
  snapped,
  withoutSpan,
  withSpan,
} from "../workbench/spans.js";
import { given } from "./page.js";
import { offerUndo } from "./undoing.js";

/**
 * @import { Labels, Span } from "../workbench/spans.js"
 * @import { Words } from "./selection.js"
 */

/** @type {Map<string, number>} The revision that this page last gave each row, which undoing starts from. */
const revisions = new Map();

/** @type {(passage: HTMLElement, looks: string) => Span[]} */
const spansIn = (passage, looks) =>
  [...passage.querySelectorAll(looks)].map((mark) =>
    JSON.parse(mark.getAttribute("data-span") ?? ""),
  );

/**
 * Saves over the revision that the passage shows, so that nobody's labels are changed unseen.
 * @param {HTMLElement} passage
 * @param {string} subject
 * @param {(labels: Labels, tokens: Span[]) => Labels} change
 */
async function edit(passage, subject, change) {
  const url = `${given.api}/requirements/${passage.dataset.row}/annotation`;
  try {
    const row = await call("GET", url);
    const save = async (/** @type {Labels} */ labels, /** @type {number} */ revision) => {
      const saved = await call("PUT", url, { ...labels, revision, blind: row.blind });
      revisions.set(url, saved.revision);
    };
    const before = labelsOf(row);
    const after = change(
      before,
      row.tags.map((/** @type {Span} */ tag) => tag.slice(0, 2)),
    );
    if (sameLabels(before, after)) return;
    await save(after, Number(passage.dataset.labels));
    withdrawComplaint();
    offerUndo(subject, () => save(before, revisions.get(url) ?? 0));
  } finally {
    await refresh();
  }
}

/** @param {Words} words */
export async function label({ passage, span, text }) {
  if (span[1] - span[0] > LONGEST_USUAL_NAME && !confirm(given.askIfLong)) return;
  await edit(passage, text, (labels, tokens) => withSpan(labels, snapped(span, tokens)));
}

/** @param {Words} words Removes the labels in them, and turns down the suggestions. */
export function unlabel({ passage, span, text }) {
  const touched = spansIn(passage, ".labelled, .suggested").filter((each) => overlap(each, span));
  return edit(passage, text, (labels) => touched.reduce(withoutSpan, labels));
}

/** @type {(passage: HTMLElement, subject: string) => Promise<void>} Accepts the suggestions that it shows. */
export function finish(passage, subject) {
  return edit(passage, subject, (labels) => ({
    ...spansIn(passage, ".suggested").reduce(withSpan, labels),
    done: true,
  }));
}
