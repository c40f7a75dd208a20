"""Compares what the model and the developers named with what the experts confirmed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.documents.models import Requirement
from annotation.labelling.suggested import fair_suggestions_of
from annotation.projects.models import Project
from annotation.review.models import NAMES_DATA, ReviewItem, Verdict
from annotation.review.outcome import Outcome, outcomes
from counting.names import data_stem
from extraction.evaluation.scores import Score
from extraction.records import Span
from extraction.text import NameMatcher, name_key
from extraction.text.matching import without_overlaps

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
        confirmed = [item for item in self.items.values() if item.counts_as]
        self.matcher = NameMatcher(item.name for item in confirmed)
        # As in a count, confirmed names that differ only by a plural or a closing word are one DF.
        first = {
            data_stem(item.name): item.pk
            for item in reversed(confirmed)
            if item.counts_as == item.pk
        }
        self.df_of = {
            item.pk: first[data_stem(self.items[item.counts_as or 0].name)] for item in confirmed
        }
        self.names_of = defaultdict(list)
        for item in confirmed:
            self.names_of[self.df_of[item.pk]].append(item)
        self.nearly: dict[str, int] = {
            item.key: self.df_of[item.target_id or 0]
            for item in self.items.values()
            if item.verdict == Verdict.CORRECTED
        }
        self.tallies: dict[tuple[str, str], Tally] = defaultdict(Tally)
        self.by_version: dict[int | None, Tally] = defaultdict(Tally)
        self.unfair_rows = 0
        self.judged_at: datetime | None = max(
            (item.judged_at for item in self.items.values() if item.verdict and item.judged_at),
            default=None,
        )
        if self.judged_at:
            self.score_project(project)

    def add(
        self, tally: Tally, given: Iterable[str], right: set[int], row: Requirement | None = None
    ) -> None:
        """An alias is a hit, a corrected name a near miss, and a name that waits for its verdict
        nothing yet.
        """
        hit, nearly = set(), set()
        for key, name in sorted({name_key(name): name for name in given}.items()):
            item = self.by_key.get(key)
            if item and self.df_of.get(item.pk) in right:
                hit.add(self.df_of[item.pk])
            elif item is None or item.verdict:
                nearly.add(self.nearly.get(key))
                tally.misses.append(Miss(name, False, item, row, key in self.nearly))
        tally.hits += len(hit)
        tally.misses += [
            Miss(self.items[pk].name, True, self.items[pk], row, pk in nearly)
            for pk in sorted(right - hit)
        ]

    def dfs_in(self, text: str, spans: Iterable[Span]) -> dict[Span, int]:
        named = ((span, self.by_key.get(name_key(span.of(text)))) for span in spans)
        return {span: self.df_of[item.pk] for span, item in named if item and item.pk in self.df_of}

    def right_in(self, outcome: Outcome) -> set[int]:
        """Until an expert finishes a row, every confirmed name that it holds counts, as in the
        paper's own data.
        """
        text, labels = outcome.row.text, outcome.labels
        matches = (
            ()
            if labels.done
            else (span for span in self.matcher.find(text) if span not in labels.dismissed)
        )
        right = self.dfs_in(text, without_overlaps([*outcome.spans, *matches]))
        for each in fair_suggestions_of(outcome.row) or ():
            key = name_key(each.span.of(text))
            moved_to = [df for span, df in right.items() if span.overlaps(each.span)]
            if moved_to and key not in self.by_key:  # An expert moved its edges while labelling.
                self.nearly[key] = moved_to[0]
        return {*right.values(), *(self.nearly[self.items[pk].key] for pk in outcome.unplaced)}

    def dfs_of(self, items: Iterable[ReviewItem]) -> set[int]:
        return {self.df_of[item.pk] for item in items if item.pk in self.df_of}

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
                        self.add(
                            self.by_version[row.suggestions.fair_version_id], names, right, row
                        )
            for side, listed in lists.items() if is_judged else ():
                in_row = {*here, *(item for df in right for item in self.names_of[df])}
                given = listed[row.pk] | (listed[None] & in_row)
                # A confirmed DF that a developer gave for a row is right there, even if the text
                # words it otherwise.
                unwritten = self.dfs_of(listed[row.pk].difference(here))
                self.add(
                    self.tallies[side, Basis.ROWS],
                    (item.name for item in given),
                    right | unwritten,
                    row,
                )

        confirmed = set(self.df_of.values())
        if suggested is not None:
            # A DF that stands only in rows labelled before any suggestion was never the model's to
            # find.
            found = self.dfs_of(
                item for name in suggested if (item := self.by_key.get(name_key(name)))
            )
            within_reach = {
                pk for pk in confirmed if pk in in_fair_rows or pk in found or pk not in placed
            }
            self.add(self.tallies[Side.MODEL, Basis.DISTINCT], suggested, within_reach)
        for side, listed in lists.items():
            # Names that no requirement holds are scored together, as if they had one of their own.
            loose = [
                item
                for item in listed[None]
                if placed.isdisjoint([item.pk, self.df_of.get(item.pk)])
            ]
            self.add(
                self.tallies[side, Basis.ROWS], (item.name for item in loose), self.dfs_of(loose)
            )
            names = {item.name for items in listed.values() for item in items}
            self.add(self.tallies[side, Basis.DISTINCT], names, confirmed)


def developers_lists(project: Project, by_key: Mapping[str, ReviewItem]) -> dict[Side, Listed]:
    alone: Listed = defaultdict(set)
    together: Listed = defaultdict(set)
    entries = project.entries.filter(NAMES_DATA).exclude(handover=None)
    for name, row_id, is_blind in entries.values_list("name", "requirement", "handover__is_blind"):
        if (item := by_key.get(name_key(name))) is None:
            continue  # It is shelved.
        if is_blind:
            alone[row_id].add(item)
        if item.is_claimed:
            together[row_id].add(item)
    cited = set().union(*together.values())
    together[None] |= {item for item in by_key.values() if item.is_claimed and item not in cited}
    has_decided = any(item.decision for item in by_key.values())
    return {
        side: items
        for side, items, counts in (
            (Side.ALONE, alone, alone),
            (Side.TOGETHER, together, has_decided),
        )
        if counts
    }
