"""Compares what the model and the developers named with what the experts confirmed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.projects.models import Project
from annotation.requirements.models import Requirement
from annotation.review.models import NAMES_DATA, ReviewItem, Verdict
from annotation.review.outcome import Outcome, outcomes
from annotation.training.models import fair_suggestions_of
from extraction.evaluation.scores import Score
from extraction.text import name_key

# Items by the requirement that they were given for; None stands for the whole project.
Listed = dict[int | None, set[ReviewItem]]


class Side(models.TextChoices):
    MODEL = "model", _("Model")
    ALONE = "alone", _("Developers alone")
    TOGETHER = "together", _("Developers with the model")


class Basis(models.TextChoices):
    DISTINCT = "distinct", _("By distinct DFs")
    ROWS = "rows", _("Per requirement")


@dataclass(frozen=True)
class Miss:
    """A name that should not have been given, or with `is_missed` one that should have."""

    name: str
    is_missed: bool
    item: ReviewItem | None
    row: Requirement | None
    is_near: bool = False


@dataclass
class Tally:
    hits: int = 0
    misses: list[Miss] = field(default_factory=list)

    @property
    def score(self) -> Score:
        missed = sum(miss.is_missed for miss in self.misses)
        return Score(self.hits, len(self.misses) - missed, missed)

    @property
    def near(self) -> int:
        return sum(miss.is_near and not miss.is_missed for miss in self.misses)


class Scoring:
    """One project's tallies. A side has none if it gave nothing that may be scored."""

    def __init__(self, project: Project) -> None:
        self.items = project.items.in_bulk()
        self.by_key = {item.key: item for item in self.items.values()}
        self.tallies: dict[tuple[str, str], Tally] = defaultdict(Tally)
        self.by_version: dict[int | None, Tally] = defaultdict(Tally)
        self.unfair_rows = 0
        self.judged_at: datetime | None = max(
            (item.judged_at for item in self.items.values() if item.verdict and item.judged_at), default=None
        )
        if self.judged_at:
            self.score_project(project)

    def add(self, tally: Tally, given: Iterable[str], right: set[int], row: Requirement | None = None) -> None:
        """An alias is a hit, a corrected name a near miss, and a name that waits for its verdict nothing yet."""
        hit, nearly = set(), set()
        for key, name in sorted({name_key(name): name for name in given}.items()):
            item = self.by_key.get(key)
            if item and item.counts_as in right:
                hit.add(item.counts_as)
            elif item is None or item.verdict:
                is_near = item is not None and item.verdict == Verdict.CORRECTED
                nearly |= {item.target_id} if item and is_near else set()
                tally.misses.append(Miss(name, False, item, row, is_near))
        tally.hits += len(hit)
        tally.misses += [
            Miss(self.items[pk].name, True, self.items[pk], row, pk in nearly) for pk in sorted(right - hit)
        ]

    def right_in(self, outcome: Outcome) -> set[int]:
        named = (self.by_key.get(name_key(span.of(outcome.row.text))) for span in outcome.spans)
        corrected = (self.items[pk] for pk in outcome.unplaced)
        return {item.counts_as for item in named if item and item.counts_as} | {
            item.target_id for item in corrected if item.target_id
        }

    def score_project(self, project: Project) -> None:
        lists = developers_lists(project, self.by_key)
        placed: set[int] = set()
        in_fair_rows: set[int] = set()
        suggested: set[str] | None = None
        for outcome in (outcome for batch in outcomes(project, self.items) for outcome in batch):
            row, right = outcome.row, self.right_in(outcome)
            here = [self.items[pk] for pk in outcome.items]
            placed |= right | outcome.items
            is_judged = all(item.verdict for item in here)
            if (fair := fair_suggestions_of(row)) is None:
                self.unfair_rows += row.is_touched
            else:
                names = {each.span.of(row.text) for each in fair}
                suggested = suggested or set()
                suggested |= names
                in_fair_rows |= right
                if is_judged:
                    self.add(self.tallies[Side.MODEL, Basis.ROWS], names, right, row)
                    if names or right:
                        self.add(self.by_version[row.suggestions.fair_version_id], names, right, row)
            for side, listed in lists.items() if is_judged else ():
                given = listed[row.pk] | listed[None].intersection(here)
                self.add(
                    self.tallies[side, Basis.ROWS], (item.name for item in given), right | unwritten(given, here), row
                )

        confirmed = {item.pk for item in self.items.values() if item.verdict == Verdict.CONFIRMED}
        if suggested is not None:
            # A DF that stands only in rows labelled before any suggestion was never the model's to find.
            found = {item.counts_as for name in suggested if (item := self.by_key.get(name_key(name)))}
            within_reach = {pk for pk in confirmed if pk in in_fair_rows or pk in found or pk not in placed}
            self.add(self.tallies[Side.MODEL, Basis.DISTINCT], suggested, within_reach)
        for side, listed in lists.items():
            # Names that no requirement holds are scored together, as if they had one of their own.
            loose = [item for item in listed[None] if item.pk not in placed]
            self.add(self.tallies[side, Basis.ROWS], (item.name for item in loose), unwritten(loose, []))
            names = {item.name for items in listed.values() for item in items}
            self.add(self.tallies[side, Basis.DISTINCT], names, confirmed)


def unwritten(given: Iterable[ReviewItem], here: list[ReviewItem]) -> set[int]:
    """A confirmed DF that a developer gave for a requirement is right there, even if the text words it otherwise."""
    return {item.counts_as for item in given if item.counts_as and item not in here}


def developers_lists(project: Project, by_key: Mapping[str, ReviewItem]) -> dict[Side, Listed]:
    alone: Listed = defaultdict(set)
    together: Listed = defaultdict(set)
    entries = project.entries.filter(NAMES_DATA).exclude(handover=None)
    for name, row_id, is_blind in entries.values_list("name", "requirement", "handover__is_blind"):
        item = by_key[name_key(name)]
        if is_blind:
            alone[row_id].add(item)
        if item.is_claimed:
            together[row_id].add(item)
    cited = set().union(*together.values())
    together[None] |= {item for item in by_key.values() if item.is_claimed and item not in cited}
    has_decided = any(item.decision for item in by_key.values())
    return {
        side: items
        for side, items, counts in ((Side.ALONE, alone, alone), (Side.TOGETHER, together, has_decided))
        if counts
    }
