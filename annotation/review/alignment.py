"""Lines the model's names up against the developers'."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from annotation.review.models import ReviewItem
from extraction.text import NameMatcher, name_key, name_stem, similarity

NEAR = 0.6


class Group(models.TextChoices):
    NEAR = "near", _("Near matches")
    BOTH = "both", _("In both lists")
    MODEL = "model", _("Model only")
    DEVELOPER = "developer", _("Developers only")
    EXPERT = "expert", _("From experts")


@dataclass(frozen=True)
class Line:
    group: Group
    left: ReviewItem | None = None
    right: ReviewItem | None = None

    @property
    def is_one_name(self) -> bool:
        """Its names differ only by a plural or a closing word, so neither is a mistake."""
        return len({name_stem(item.name) for item in self.items}) == 1

    @property
    def items(self) -> list[ReviewItem]:
        return list(dict.fromkeys(item for item in (self.left, self.right) if item))


def candidate_pairs(ours: Sequence[str], theirs: Sequence[str]) -> Iterator[tuple[float, str, str]]:
    """Keys that may mean the same DF, with how likely: the same stem, then one inside the other,
    then alike.
    """
    by_stem = {name_stem(key): key for key in ours}
    for key in theirs:
        if twin := by_stem.get(name_stem(key)):
            yield 3, twin, key
        for alike, score, _index in process.extract(
            key, ours, scorer=Levenshtein.normalized_similarity, score_cutoff=NEAR, limit=3
        ):
            yield score, alike, key
    yield from (
        (1 + similarity(whole, part), whole, part) for whole, part in containing(ours, theirs)
    )
    yield from (
        (1 + similarity(whole, part), part, whole) for whole, part in containing(theirs, ours)
    )


def containing(wholes: Sequence[str], parts: Sequence[str]) -> Iterator[tuple[str, str]]:
    matcher, known = NameMatcher(parts), set(parts)
    for whole in wholes:
        yield from (
            (whole, part)
            for span in matcher.find(whole)
            if (part := name_key(span.of(whole))) in known
        )


def align(items: Sequence[ReviewItem]) -> list[Line]:
    """Every item is on exactly one line. `items` come from `list_items`."""
    lines, model, developer, expert = [], {}, {}, {}
    for item in items:
        by_model = item.confidence is not None
        by_developer = item.is_listed or item.is_claimed
        if by_model and by_developer:
            lines.append(Line(Group.BOTH, item, item))
        elif by_model:
            model[item.key] = item
        elif by_developer:
            developer[item.key] = item
        else:
            expert[item.key] = item
    for left in (model, expert):
        for _score, ours, theirs in sorted(
            candidate_pairs(list(left), list(developer)), reverse=True
        ):
            if ours in left and theirs in developer:
                lines.append(Line(Group.NEAR, left.pop(ours), developer.pop(theirs)))
    lines += [Line(Group.EXPERT, item) for item in expert.values()]
    lines += [Line(Group.MODEL, item) for item in model.values()]
    lines += [Line(Group.DEVELOPER, None, item) for item in developer.values()]
    return sorted(lines, key=lambda line: (Group.values.index(line.group), line.items[0].key))


def nearest_known(
    items: Sequence[ReviewItem], known: Mapping[str, str]
) -> dict[str, tuple[str, bool]]:
    """By item key: the likeliest of the `known` names (which go by key), and whether it is the same
    DF for sure.
    """
    ranked = sorted(candidate_pairs(list(known), [item.key for item in items]))
    return {
        key: (known[other], name_stem(key) == name_stem(other)) for _score, other, key in ranked
    }
