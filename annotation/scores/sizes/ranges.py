"""The range around an early size, from the team's scores."""

from fractions import Fraction
from functools import cached_property

from annotation.counts.models import Count
from annotation.projects.models import Project
from annotation.scores.models import KeptScores
from annotation.scores.scoring import Basis, Side
from annotation.training.models import ModelVersion
from counting.early import EarlySize, with_range
from extraction.evaluation.scores import Score
from extraction.taggers.encoders import best_tagger
from extraction.text import LANGUAGES

# With fewer right names than this, a precision or a recall is mostly luck.
ENOUGH_NAMES = 30
# By tagger and language, on distinct DFs in projects that the starter model has not seen: see
# docs/counts.md.
STARTER_SCORES = {
    ("encoder", "zh"): Score(tp=177, fp=110, fn=52),
    ("encoder", "en"): Score(tp=345, fp=136, fn=139),
    ("crf", "zh"): Score(tp=132, fp=99, fn=97),
    ("crf", "en"): Score(tp=243, fp=207, fn=241),
}


class EarlySizes:
    """Ranges for any number of projects, from one reading of the team's record.

    The demo is no part of that.
    """

    @cached_property
    def history(self) -> list[tuple[Fraction, Fraction]]:
        counts = Count.objects.filter(
            project__is_demo=False, project__early_figure__isnull=False
        ).order_by("pk")
        rows = counts.values_list("project", "project__early_figure__size", "figures")
        return list(
            {
                pk: (Fraction(early), Fraction(figures["indicative"]))
                for pk, early, figures in rows
            }.values()
        )

    @cached_property
    def reviewed(self) -> Score:
        kept = KeptScores.objects.filter(project__is_demo=False, project__closed_at__isnull=False)
        tallies = (each.figures["tallies"].get(f"{Side.MODEL} {Basis.DISTINCT}") for each in kept)
        return sum((Score(*tally[:3]) for tally in tallies if tally), Score())

    @cached_property
    def held_out(self) -> dict[str, Score | None]:
        return {
            version.language: version.held_out
            for version in ModelVersion.objects.filter(is_live=True)
        }

    @cached_property
    def starter(self) -> dict[str, Score | None]:
        return {
            language: STARTER_SCORES.get((best_tagger(language), language))
            for language in LANGUAGES
        }

    def of(self, project: Project, language: str) -> EarlySize | None:
        if not hasattr(project, "early_figure"):
            return None
        measured = (self.reviewed, self.held_out.get(language), self.starter.get(language))
        score = next((score for score in measured if score and score.tp >= ENOUGH_NAMES), Score())
        size = Fraction(project.early_figure.size)
        return with_range(
            size, precision=score.precision, recall=score.recall, history=self.history
        )
