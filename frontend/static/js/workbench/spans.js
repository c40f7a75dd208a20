/**
 * What each edit does to a requirement's labels. Offsets are code points, end excluded.
 *
 * @typedef {[number, number]} Span
 * @typedef {{spans: Span[], dismissed: Span[], done: boolean}} Labels
 * @typedef {{start: number, end: number, confidence: number}} Suggestion
 * @typedef {{span: Span, confidence?: number}} Mark A label, or with a confidence a suggestion.
 */

const LONGEST_USUAL_NAME = 60;

/** @param {Span} span */
export const isUnusuallyLong = ([start, end]) => end - start > LONGEST_USUAL_NAME;

/** @type {(row: {tags: [number, number, string][]}) => Span[]} */
export const tokensOf = ({ tags }) => tags.map(([start, end]) => [start, end]);

/** @type {(a: {span: Span}, b: {span: Span}) => number} */
export const byStart = (a, b) => a.span[0] - b.span[0];

/** @type {(a: Span, b: Span) => boolean} */
export const overlap = (a, b) => a[0] < b[1] && b[0] < a[1];

/** @type {(a: Span, b: Span) => boolean} */
const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(spans: Span[]) => Span[]} */
const sorted = (spans) => [...spans].sort((a, b) => a[0] - b[0] || a[1] - b[1]);

/** @type {(labels: Labels) => Labels} */
export const labelsOf = ({ spans, dismissed, done }) => ({
  spans: sorted(spans),
  dismissed: sorted(dismissed),
  done,
});

/** @type {(a: Labels, b: Labels) => boolean} */
export const sameLabels = (a, b) => JSON.stringify(labelsOf(a)) === JSON.stringify(labelsOf(b));

/**
 * @param {string[]} characters
 * @param {Span} span
 * @returns {Span | null} null if only white space is left
 */
export function trimmed(characters, [start, end]) {
  while (start < end && !characters[start].trim()) start++;
  while (start < end && !characters[end - 1].trim()) end--;
  return start < end ? [start, end] : null;
}

/**
 * Grows a span to the tokens that it touches.
 * @type {(span: Span, tokens: Span[]) => Span}
 */
export function snapped(span, tokens) {
  const touched = tokens.filter((token) => overlap(token, span));
  return touched.length > 0 ? [touched[0][0], touched[touched.length - 1][1]] : span;
}

/**
 * Lists the labels and the suggestions to show, in order.
 * A person's span always wins: a suggestion that overlaps one is not shown, so it cannot be
 * accepted over it.
 * @param {Labels} labels
 * @param {Suggestion[]} suggestions
 * @returns {Mark[]}
 */
export function marksOf({ spans, dismissed, done }, suggestions) {
  /** @type {Mark[]} */
  const marks = spans.map((span) => ({ span }));
  for (const { start, end, confidence } of done ? [] : suggestions) {
    /** @type {Span} */
    const span = [start, end];
    const isLabelled = spans.some((label) => overlap(label, span));
    const isDismissed = dismissed.some((other) => same(other, span));
    if (!isLabelled && !isDismissed) marks.push({ span, confidence });
  }
  return marks.sort(byStart);
}

/**
 * Adds a label, in place of those that it overlaps.
 * @type {(labels: Labels, span: Span) => Labels}
 */
export const withSpan = (labels, span) => ({
  ...labels,
  spans: sorted([...labels.spans.filter((other) => !overlap(other, span)), span]),
  dismissed: labels.dismissed.filter((other) => !same(other, span)),
});

/**
 * Removes a label or turns down a suggestion, which is not made here again.
 * @type {(labels: Labels, span: Span) => Labels}
 */
export const withoutSpan = (labels, span) => ({
  ...labels,
  spans: labels.spans.filter((other) => !same(other, span)),
  dismissed: sorted([...labels.dismissed.filter((other) => !same(other, span)), span]),
});

/** @type {(labels: Labels, from: Span, to: Span) => Labels} */
export const resized = (labels, from, to) => withSpan(withoutSpan(labels, from), to);

/**
 * Moves one edge of a span onto a token. If that passes the other edge, the span becomes the token.
 * @param {Span} span
 * @param {"start" | "end"} edge
 * @param {Span} token
 * @returns {Span}
 */
export function withEdge([start, end], edge, token) {
  return edge === "start"
    ? [token[0], Math.max(end, token[1])]
    : [Math.min(start, token[0]), token[1]];
}
