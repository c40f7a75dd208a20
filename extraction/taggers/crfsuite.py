"""CRFsuite, and the DEX paper's bootstrapping over it."""

import math
import re
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pycrfsuite
from pycrfsuite import ItemSequence

from extraction import steps
from extraction.parameters import Parameters
from extraction.progress import Progress, part
from extraction.records import Span, Suggestion
from extraction.steps import reporting
from extraction.text.tags import tagged_runs

Instance = tuple[ItemSequence, Sequence[str]]
_ITERATION = re.compile(r"\*+ Iteration #(\d+)")


class _Trainer(pycrfsuite.Trainer):
    """Reports progress from the lines of CRFsuite's log."""

    def __init__(self, parameters: Parameters, progress: Progress) -> None:
        settings = {
            "c1": parameters.c1,
            "c2": parameters.c2,
            "max_iterations": parameters.iterations,
            "feature.possible_transitions": True,
        }
        super().__init__("lbfgs", settings, verbose=False)
        self.iterations = parameters.iterations
        self.progress = progress

    def message(self, message: str) -> None:
        if iteration := _ITERATION.match(message):
            self.progress(steps.TRAINING, int(iteration[1]) / self.iterations)


class Crf:
    """A trained model.

    CRFsuite crashes on damaged bytes, so give it only those that passed a checksum.
    """

    def __init__(self, content: bytes) -> None:
        self.content = content  # CRFsuite reads these bytes lazily; keep them alive.
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(content)
        self._busy = threading.Lock()

    @classmethod
    def fit(
        cls, instances: Iterable[Instance], parameters: Parameters, progress: Progress
    ) -> "Crf":
        trainer = _Trainer(parameters, progress)
        for features, tags in instances:
            trainer.append(features, tags)
        with TemporaryDirectory() as folder:
            path = Path(folder, "model")
            trainer.train(str(path))
            return cls(path.read_bytes())

    def weights(self) -> Any:
        """Gives its `state_features` and `transitions`, each a dictionary of weights by pair."""
        return self._tagger.info()

    def tag(self, features: ItemSequence) -> tuple[list[str], float]:
        """Gives the likeliest tags, and their probability."""
        with self._busy:
            tags = self._tagger.tag(features)
            return tags, self._tagger.probability(tags)

    def find(self, features: ItemSequence, tokens: Sequence[Span]) -> list[Suggestion]:
        """Gives the names in the likeliest tags, each as sure as its least sure token."""
        found = []
        with self._busy:
            tags = self._tagger.tag(features)
            for first, last in tagged_runs(tags):
                chances = [self._tagger.marginal(tags[at], at) for at in range(first, last + 1)]
                found.append(Suggestion(tokens[first].start, tokens[last].end, min(1.0, *chances)))
        return found


def sliding_thresholds(parameters: Parameters) -> list[float]:
    """Gives the confidence that each round of bootstrapping asks for."""
    step = parameters.threshold_step
    fall = parameters.threshold - parameters.lowest_threshold
    # Rounding keeps 0.2 / 0.01 from coming out just under 20.
    rounds = math.floor(round(fall / step, 6)) + 1
    return [round(parameters.threshold - done * step, 6) for done in range(rounds)]


def bootstrap(
    seeds: Sequence[Instance],
    unlabelled: Sequence[ItemSequence],
    parameters: Parameters,
    progress: Progress,
) -> Crf:
    """Fits on the seeds, then in rounds also on the sentences that the last fit was sure of."""
    thresholds = sliding_thresholds(parameters) if unlabelled else []
    share = 1 / (len(thresholds) + 1)
    crf = Crf.fit(seeds, parameters, part(progress, 0, share))
    progress = steps.named(progress, steps.BOOTSTRAPPING)
    for done, threshold in enumerate(thresholds, 1):
        this_round = part(progress, done * share, (done + 1) * share)
        sure = []
        for features in reporting(unlabelled, part(this_round, 0, 0.1), ""):
            tags, chance = crf.tag(features)
            if chance >= threshold:
                sure.append((features, tags))
        crf = Crf.fit([*seeds, *sure], parameters, part(this_round, 0.1, 1))
    return crf
