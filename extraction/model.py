"""A trained model: a pipeline for each language that it has learned."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from extraction.evaluation.scores import Score, labelled_only, score_rows
from extraction.grouping import by_group, each_project
from extraction.pipeline import Pipeline
from extraction.priority import priorities
from extraction.progress import Progress, part, silent
from extraction.records import Record, Suggestion
from extraction.starter import starter_files
from extraction.starter.models import starter_pipeline
from extraction.storage import read_folder, write_folder
from extraction.text.languages import languages_of
from extraction.training.perplexity_filter import PerplexityFilter


class Reading(NamedTuple):
    """All that a model makes of one requirement."""

    suggestions: list[Suggestion]
    priority: float
    """The higher, the more the model would learn from a label on this requirement."""
    runners_up: list[Suggestion]
    """The candidates that were too unsure, or lost to one that overlaps them."""


class _Found(NamedTuple):
    candidates: list[Suggestion]
    chosen: list[Suggestion]


@dataclass(frozen=True)
class Model:
    pipelines: Mapping[str, Pipeline]
    facts: Mapping[str, Any]
    trial: "Model | None" = None
    """The same recipe without the held-out labels, if it was asked for.

    It is not saved with the model.
    """
    _starters: dict[str, Pipeline] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def extract(self, texts: Sequence[str], progress: Progress = silent) -> list[list[Suggestion]]:
        """Finds the DFs in each text.

        Give a project's texts together: they are evidence for one another.
        """
        return [chosen for _candidates, chosen in self._find(texts, progress)]

    def read(self, texts: Sequence[str], progress: Progress = silent) -> list[Reading]:
        """As `extract`, with the order in which the texts are best labelled."""
        found = self._find(texts, progress)
        ranks = priorities(texts, [candidates for candidates, _chosen in found])
        readings = []
        for (candidates, chosen), rank in zip(found, ranks, strict=True):
            taken = set(chosen)
            runners_up = [candidate for candidate in candidates if candidate not in taken]
            readings.append(Reading(chosen, rank, runners_up))
        return readings

    def extract_records(
        self, records: Sequence[Record], progress: Progress = silent
    ) -> list[list[Suggestion]]:
        """As `extract`, a project at a time."""
        return each_project(records, self.extract, progress)

    def perplexity(self, name: str, language: str) -> float | None:
        """Gives what the DEX paper ranks names by, lowest first.

        It is None unless a paper's method was given a dictionary.
        """
        pipeline = self._pipeline(language, silent)
        if pipeline and isinstance(pipeline.weigher, PerplexityFilter):
            return pipeline.weigher.perplexity(name)
        return None

    def summary(self) -> dict[str, Any]:
        """Says how it was made, as JSON values."""
        return copy.deepcopy(dict(self.facts))

    def save(self, folder: str | Path) -> None:
        descriptions = {}
        files: dict[str, bytes] = {}
        for language, pipeline in self.pipelines.items():
            descriptions[language], contents = pipeline.save()
            for name, content in contents.items():
                files[f"{language}-{name}"] = content
        write_folder(Path(folder), {"summary": self.facts, "pipelines": descriptions}, files)

    def _find(self, texts: Sequence[str], progress: Progress) -> list[_Found]:
        def read_language(language: str, rows: list[int], share: Progress) -> list[_Found]:
            # A starter model may have to be built first, which gets half of the progress bar.
            built = 0 if language in self.pipelines else 0.5
            pipeline = self._pipeline(language, part(share, 0, built))
            if pipeline is None:
                return [_Found([], []) for _row in rows]
            found = pipeline.candidates([texts[row] for row in rows], part(share, built, 1))
            return [_Found(candidates, pipeline.choose(candidates)) for candidates in found]

        return by_group(languages_of(texts), read_language, progress)

    def _pipeline(self, language: str, progress: Progress) -> Pipeline | None:
        """Gives the language's pipeline, or else the starter model's, if the method uses one."""
        if language in self.pipelines:
            return self.pipelines[language]
        if not self.facts["parameters"].get("starter"):
            return next(iter(self.pipelines.values()))
        if language not in self._starters and starter_files(language):
            tagger = "crf" if self.facts["method"] == "crf" else None
            self._starters[language] = starter_pipeline(language, tagger, progress)
        return self._starters.get(language)


def _files_of(language: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    prefix = f"{language}-"
    return {name.removeprefix(prefix): files[name] for name in files if name.startswith(prefix)}


def load(folder: str | Path) -> Model:
    """Reads a model from the folder that it was saved to."""
    description, files = read_folder(Path(folder))
    pipelines = {}
    for language, pipeline in description["pipelines"].items():
        pipelines[language] = Pipeline.load(pipeline, _files_of(language, files))
    return Model(pipelines, description["summary"])


def evaluate(
    model: Model, records: Sequence[Record], *, fuzzy: bool = False, progress: Progress = silent
) -> Score:
    """Scores a model by the exact names in each labelled record.

    Unlabelled ones are read as context and not scored.
    """
    labelled, found = labelled_only(records, model.extract_records(records, progress))
    return score_rows(labelled, found, fuzzy=fuzzy)
