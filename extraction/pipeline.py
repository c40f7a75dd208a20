"""What reads one language: a tagger, then whatever weighs its candidates."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from extraction.grouping import each_project
from extraction.methods import PAPERS
from extraction.parameters import Parameters
from extraction.progress import Progress, silent
from extraction.records import Record, Suggestion
from extraction.taggers import Setup, Tagger, new_tagger
from extraction.text.matching import surest_without_overlaps
from extraction.training.calibrator import Calibrator
from extraction.training.perplexity_filter import PerplexityFilter

_WEIGHERS: dict[str, type[Calibrator] | type[PerplexityFilter]] = {
    "judge": Calibrator,
    "perplexity": PerplexityFilter,
}


@dataclass(frozen=True)
class Pipeline:
    tagger: Tagger
    weigher: Calibrator | PerplexityFilter | None = None

    def candidates(
        self, texts: Sequence[str], progress: Progress = silent
    ) -> list[list[Suggestion]]:
        """Gives the possible DFs in each of one project's texts. They may overlap."""
        found = self.tagger.predict(texts, progress)
        return self.weigher.weigh(texts, found) if self.weigher else found

    def candidates_by_project(
        self, records: Sequence[Record], progress: Progress = silent
    ) -> list[list[Suggestion]]:
        """As `candidates`, a project at a time."""
        return each_project(records, self.candidates, progress)

    def choose(self, candidates: Sequence[Suggestion]) -> list[Suggestion]:
        """Gives the candidates that are sure enough, in the text's order.

        Of two that overlap, the surer stays.
        """
        least = 0 if self.tagger.name in PAPERS else self.tagger.setup.parameters.least_confidence
        sure = [candidate for candidate in candidates if candidate.confidence >= least]
        if len(sure) < 2:
            return sure
        return list(surest_without_overlaps(sure))

    def save(self) -> tuple[dict[str, Any], dict[str, bytes]]:
        """Gives a description in JSON values, and the contents of its files by name."""
        weigher = self.weigher.name if self.weigher else None
        description = {"tagger": self.tagger.name, "weigher": weigher, **asdict(self.tagger.setup)}
        files = self.tagger.save()
        if self.weigher:
            files = files | self.weigher.save()
        return description, files

    @classmethod
    def load(cls, description: Mapping[str, Any], files: Mapping[str, bytes]) -> "Pipeline":
        setup = Setup(
            description["language"],
            Parameters(**description["parameters"]),
            tuple(description["words"]),
        )
        weigher = None
        if description["weigher"]:
            weigher = _WEIGHERS[description["weigher"]].load(files, setup)
        return cls(new_tagger(description["tagger"], setup).load(files), weigher)
