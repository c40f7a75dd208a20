"""Double labelling: which rows get it, what each expert said, and how well they agree."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations, groupby
from typing import NamedTuple

from django.db.models import Case, Exists, F, OuterRef, When
from django.db.models.lookups import LessThan
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.batches import batches
from annotation.labelling.models import Annotation
from annotation.labelling.spans import is_free
from annotation.labelling.store import as_spans
from annotation.projects.access import require_role
from annotation.projects.models import Project, Role
from annotation.requirements.models import Requirement, State
from extraction.evaluation.scores import Score
from extraction.records import Span
from extraction.text import bioes


class Opinion(NamedTuple):
    author: str
    spans: tuple[Span, ...]


def choose_double_rows(project: Project) -> None:
    """Spreads the project's share evenly over the rows that nobody has begun."""
    begun = Annotation.objects.filter(requirement=OuterRef("pk"))
    rows = project.requirements.current().filter(~Exists(begun), state=State.OPEN)
    share = project.double_share
    rows.update(is_double=Case(When(LessThan(F("position") * share % 100, share), then=True), default=False))


def unsettled_rows(project: Project) -> str:
    """Blind labels reach the review only once they are settled, so it cannot end before that."""
    rows = project.requirements.current()
    if rows.filter(state=State.DISPUTED).exists():
        return _("Some requirements are in dispute. Settle them on the Agreement page first.")
    if project.holds.filter(is_served=True, requirement__is_current=True).exists():
        return _("Some requirements wait for a second expert. Finish them, or turn double labelling off.")
    return ""


def read_opinions(rows: Iterable[Requirement]) -> dict[int, list[Opinion]]:
    """The finished blind annotations of each row."""
    finished = Annotation.objects.filter(requirement__in=[row.pk for row in rows], is_blind=True, is_done=True)
    columns = "requirement", "author__username", "labels__start", "labels__end"
    opinions = defaultdict(list)
    for (row_id, author), labels in groupby(finished.order_by(*columns[:2]).values_list(*columns), lambda x: x[:2]):
        opinions[row_id].append(Opinion(author, as_spans(label[2:] for label in labels if label[2] is not None)))
    return opinions


@dataclass
class Agreement:
    first: str
    second: str
    rows: int = 0
    spans: Score = field(default_factory=Score)
    tokens: Counter[tuple[bool, bool]] = field(default_factory=Counter)

    def add(self, text: str, first: tuple[Span, ...], second: tuple[Span, ...]) -> None:
        shared = len(set(first) & set(second))
        self.rows += 1
        self.spans += Score(shared, len(first) - shared, len(second) - shared)
        self.tokens.update((is_free(token, first), is_free(token, second)) for token, _tag in bioes(text, ()))

    @property
    def f1(self) -> float | None:
        return self.spans.f1

    @property
    def kappa(self) -> float | None:
        """Cohen's kappa on whether each token lies in a span."""
        total = self.tokens.total()
        first = self.tokens[True, True] + self.tokens[True, False]
        second = self.tokens[True, True] + self.tokens[False, True]
        by_chance = first * second + (total - first) * (total - second)
        observed = (self.tokens[True, True] + self.tokens[False, False]) * total
        return (observed - by_chance) / (total**2 - by_chance) if total**2 != by_chance else None


def agreements(user: User, project: Project) -> list[Agreement]:
    require_role(user, project, Role.EXPERT, Role.MANAGER)
    pairs: dict[tuple[str, str], Agreement] = {}
    blind = Annotation.objects.filter(requirement=OuterRef("pk"), is_blind=True)
    for rows in batches(project.requirements.current().filter(Exists(blind)).only("text", "project")):
        opinions = read_opinions(rows)
        for row in rows:
            for first, second in combinations(opinions[row.pk], 2):
                pair = first.author, second.author
                pairs.setdefault(pair, Agreement(*pair)).add(row.text, first.spans, second.spans)
    return [pairs[pair] for pair in sorted(pairs)]
