"""How well two experts agree where they labelled the same rows."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations

from django.db.models import Exists, OuterRef

from annotation.accounts.models import User
from annotation.batches import batches
from annotation.documents.labels.models import Annotation
from annotation.labelling.opinions import read_opinions
from annotation.projects.access import require_reader
from annotation.projects.models import Project
from extraction.evaluation.scores import Score
from extraction.records import Span
from extraction.text import bioes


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
        self.tokens.update(
            (token.is_clear_of(first), token.is_clear_of(second)) for token, _tag in bioes(text, ())
        )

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
        if by_chance == total**2:
            return None
        return (observed - by_chance) / (total**2 - by_chance)


def agreements(user: User, project: Project) -> list[Agreement]:
    require_reader(user, project)
    pairs: dict[tuple[str, str], Agreement] = {}
    blind = Annotation.objects.filter(requirement=OuterRef("pk"), is_blind=True)
    labelled_blind = project.requirements.current().filter(Exists(blind))
    for rows in batches(labelled_blind.only("text", "project")):
        opinions = read_opinions(rows)
        for row in rows:
            for first, second in combinations(opinions[row.pk], 2):
                pair = first.author, second.author
                pairs.setdefault(pair, Agreement(*pair)).add(row.text, first.spans, second.spans)
    return [pairs[pair] for pair in sorted(pairs)]
