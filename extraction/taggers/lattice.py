"""Turns tag scores into the chances of tags and of whole names, over valid BIOES sequences only."""

from collections.abc import Iterator, Sequence

import numpy as np

from extraction.records import Span, Suggestion
from extraction.text.tags import TAGS, tags_from_spans

OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(len(TAGS))
# A tag leaves a name open exactly if the next one goes on with it.
_LEAVES_OPEN = np.array([tag in "BI" for tag in TAGS])
_GOES_ON = np.array([tag in "IE" for tag in TAGS])
ALLOWED = np.equal.outer(_LEAVES_OPEN, _GOES_ON).astype(float)
LEAST_CHANCE = 0.02
# Between a token's best and worst score, so that some valid sequence always has a chance.
_WIDEST_GAP = 30
_JITTER = (0.8, 1.2)


class Lattice:
    """Forward-backward over a padded batch of `scores`, shaped (text, token, tag)."""

    def __init__(
        self, scores: np.ndarray, lengths: Sequence[int], transitions: np.ndarray | float = 0.0
    ) -> None:
        self.moves = ALLOWED * np.exp(transitions)
        count, width, tags = scores.shape
        self.real = np.arange(width) < np.array(lengths)[:, None]
        """Which places of the batch hold a token, and no padding."""
        # Every text runs on into O, which also stops it from ending inside a name.
        weights = np.zeros((width + 1, count, tags))
        weights[..., OUTSIDE] = 1
        gaps = np.maximum(scores - scores.max(axis=2, keepdims=True), -_WIDEST_GAP)
        weights[:width].transpose(1, 0, 2)[self.real] = np.exp(gaps[self.real])

        # These are shaped (token, text, tag). Each token's weights are scaled so that its forward
        # chances sum to one, which keeps long texts from underflowing.
        self.forward = np.empty_like(weights)
        self.backward = np.ones_like(weights)
        before = weights[-1].copy()
        totals = np.ones((tags, 1))
        for at in range(width + 1):
            reached = before @ self.moves
            weights[at] /= (reached * weights[at]) @ totals
            before = self.forward[at] = reached * weights[at]
        for at in range(width, 0, -1):
            self.backward[at - 1] = (weights[at] * self.backward[at]) @ self.moves.T
        self.weights = weights

    def gradient(self, tags: np.ndarray) -> np.ndarray:
        """Gives the gradient of the negative log-likelihood of `tags`, at the scores."""
        chances = (self.forward * self.backward)[:-1].transpose(1, 0, 2)
        errors = chances - np.eye(len(TAGS))[tags]
        return (errors * self.real[..., None]).astype(np.float32)

    def candidates(self, tokens: Sequence[Sequence[tuple[int, int]]]) -> list[list[Suggestion]]:
        """Gives every name with a chance worth weighing. They may overlap."""
        found: list[list[Suggestion]] = [[] for _ in tokens]
        for extra, chances in enumerate(self._chances_by_length()):
            for first, row in np.argwhere(chances >= LEAST_CHANCE).tolist():
                start = tokens[row][first][0]
                end = tokens[row][first + extra][1]
                found[row].append(Suggestion(start, end, min(1.0, float(chances[first, row]))))
        return found

    def _chances_by_length(self) -> Iterator[np.ndarray]:
        """Yields, for names of one token, then two and so on, the chance at each start."""
        yield self.forward[..., SINGLE] * self.backward[..., SINGLE]
        opened = self.forward[..., BEGIN]
        tag = BEGIN
        for extra in range(1, len(self.weights)):
            weights = self.weights[extra:]
            backward = self.backward[extra:]
            yield opened[:-1] * self.moves[tag, END] * weights[..., END] * backward[..., END]
            opened = opened[:-1] * self.moves[tag, INSIDE] * weights[..., INSIDE]
            tag = INSIDE
            if (opened * backward[..., INSIDE]).max() < LEAST_CHANCE:
                return


def tag_numbers(tokens: Sequence[tuple[int, int]], spans: Sequence[Span] | None) -> np.ndarray:
    """Gives each token's tag, as its place in `TAGS`."""
    tags = tags_from_spans(tokens, spans or ())
    return np.array([TAGS.index(tag) for tag in tags], dtype=np.int64)


def padded(rows: Sequence[np.ndarray]) -> np.ndarray:
    """Stacks arrays of different lengths, with zeros after the shorter ones."""
    longest = max(map(len, rows))
    batch = np.zeros((len(rows), longest, *rows[0].shape[1:]), dtype=rows[0].dtype)
    for place, row in zip(batch, rows, strict=True):
        place[: len(row)] = row
    return batch


def batches_by_length(
    lengths: Sequence[int], tokens: int, random: np.random.Generator | None = None
) -> list[list[int]]:
    """Groups rows of like length, about `tokens` to a batch, shuffled if `random` is given.

    Empty rows are left out.
    """
    sizes = np.array(lengths)
    if random:
        # So that a row does not meet the same neighbours in every pass.
        sizes = sizes * random.uniform(*_JITTER, len(lengths))
    groups: list[list[int]] = []
    for row in np.argsort(sizes, kind="stable").tolist():
        if not lengths[row]:
            continue
        if not groups or (len(groups[-1]) + 1) * lengths[row] > tokens:
            groups.append([])
        groups[-1].append(row)
    if random is None:
        return groups
    return [groups[at] for at in random.permutation(len(groups))]


def shuffled_passes(
    lengths: Sequence[int], tokens: int, passes: int, random: np.random.Generator
) -> list[list[int]]:
    """Gives the batches of several passes over the rows, each pass shuffled afresh."""
    groups = []
    for _pass in range(passes):
        groups += batches_by_length(lengths, tokens, random)
    return groups
