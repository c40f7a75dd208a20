"""The functions to offer when an expert merges one, or moves a name."""

import re
from collections.abc import Sequence

from django.db.models import Case, Expression, F, Q, Value, When

from annotation.counts.board.listing import has_words
from annotation.review.functions.models import IS_COUNTED, Evidence, Function, FunctionQuerySet
from extraction.text import name_key

MOST_OFFERED = 7
MOST_PIECES = 10
# A word, or each pair of neighbours in a script that has no spaces.
PIECE = re.compile(r"([a-z0-9]{3,})|(?=([^\W\x00-\x7f]{2}))")
# Enough of a word that its plural still has it.
STEM_LENGTH = 5


def targets_for(
    functions: FunctionQuerySet, *, chosen: Sequence[Function], like: str, words: str, own: bool
) -> FunctionQuerySet:
    """The likeliest first: those whose names are most `like` it, then those in the same passages.

    With `own`, the `chosen` functions lead. Without, they are left out.
    """
    ids = [function.pk for function in chosen]
    alike = functions.files() if chosen[0].is_file else functions.transactions()
    alike = alike.filter(has_words(words), target=None)
    if not own:
        alike = alike.exclude(pk__in=ids)
    passages = Evidence.objects.filter(function__in=ids).values("passage")
    neighbours = Evidence.objects.filter(passage__in=passages).values("function")

    score: Expression = points(IS_COUNTED, 3) + points(Q(pk__in=neighbours), 1)
    if key := name_key(words):
        score += points(Q(key=key), 100) + points(Q(key__contains=key), 100)
    else:
        score += points(Q(pk__in=ids), 100)
    for piece in pieces_of(like):
        score += points(Q(key__contains=piece), 2)
    likeliest = F("confidence").desc(nulls_last=True)
    return alike.order_by(score.desc(), likeliest, "pk")[:MOST_OFFERED]


def points(condition: Q, worth: int) -> Case:
    return Case(When(condition, then=Value(worth)), default=Value(0))


def pieces_of(name: str) -> list[str]:
    pieces = [word[:STEM_LENGTH] or pair for word, pair in PIECE.findall(name.lower())]
    return list(dict.fromkeys(pieces))[:MOST_PIECES]
