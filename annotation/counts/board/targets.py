"""The functions to offer when an expert merges one, or moves a name."""

import re
from collections.abc import Sequence

from django.db.models import Case, Expression, Q, Value, When

from annotation.counts.board.listing import LIKELIEST_FIRST, has_words
from annotation.review.functions.models import IS_COUNTED, Evidence, Function, FunctionQuerySet
from extraction.text import name_key

MOST_OFFERED = 7
MOST_FRAGMENTS = 10
# A word, or each pair of neighbours in a script that has no spaces.
FRAGMENT = re.compile(r"([a-z0-9]{3,})|(?=([^\W\x00-\x7f]{2}))")
# Enough of a word that its plural still has it.
STEM_LENGTH = 5

# What each sign of being the wanted function is worth. The first outweighs all the others together.
ASKED_FOR = 100
COUNTED = 3
SHARES_A_FRAGMENT = 2
SHARES_A_PASSAGE = 1


def targets_for(
    functions: FunctionQuerySet,
    *,
    chosen: Sequence[Function],
    like: str,
    words: str = "",
    offers_chosen: bool = False,
) -> FunctionQuerySet:
    """Finds the likeliest targets for the `chosen` functions, among those that have the `words`.

    Those whose names are most `like` the given one lead, and then those in the same passages.
    With `offers_chosen`, the chosen functions come first. Without, they are left out.
    """
    chosen_ids = [function.pk for function in chosen]
    targets = functions.files() if chosen[0].is_file else functions.transactions()
    targets = targets.filter(has_words(words), target=None)
    if not offers_chosen:
        targets = targets.exclude(pk__in=chosen_ids)
    score = _target_score(chosen_ids, like, words)
    return targets.order_by(score.desc(), LIKELIEST_FIRST, "pk")[:MOST_OFFERED]


def _target_score(chosen_ids: Sequence[int], like: str, words: str) -> Expression:
    passages = Evidence.objects.filter(function__in=chosen_ids).values("passage")
    neighbours = Evidence.objects.filter(passage__in=passages).values("function")
    score: Expression = _worth(COUNTED, IS_COUNTED)
    score += _worth(SHARES_A_PASSAGE, Q(pk__in=neighbours))
    for fragment in _fragments_of(like):
        score += _worth(SHARES_A_FRAGMENT, Q(key__contains=fragment))

    key = name_key(words)
    if not key:
        return score + _worth(ASKED_FOR, Q(pk__in=chosen_ids))
    # A name that is exactly the words earns both.
    return score + _worth(ASKED_FOR, Q(key=key)) + _worth(ASKED_FOR, Q(key__contains=key))


def _worth(points: int, condition: Q) -> Case:
    return Case(When(condition, then=Value(points)), default=Value(0))


def _fragments_of(name: str) -> list[str]:
    fragments = [word[:STEM_LENGTH] or pair for word, pair in FRAGMENT.findall(name.lower())]
    return list(dict.fromkeys(fragments))[:MOST_FRAGMENTS]
