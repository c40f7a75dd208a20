"""Finds the next passage that wants a look, and the functions that words may be attached to."""

from collections.abc import Sequence

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Abs

from annotation.counts.document.coverage import Coverage, with_coverage
from annotation.counts.document.viewer import Viewer
from annotation.counts.questions.raising import questions_in
from annotation.documents.lookups import contains
from annotation.documents.models import Import, StoredPassage
from annotation.projects.access import require_reader
from annotation.projects.sight import require_sight
from annotation.review.functions.models import IS_COUNTED, Function, Verdict
from annotation.review.functions.queries import visible_functions

FUNCTIONS_OFFERED = 8
COUNTED_FIRST = Case(When(IS_COUNTED, then=0), default=1)


def next_index(
    viewer: Viewer, version: Import, *, to: str, after: int, backwards: bool, q: str
) -> int | None:
    """Finds the next passage that is "uncovered", has an open "question", or has the "words" `q`.

    At one end of the document it goes on from the other.
    """
    if to == "question":
        require_reader(viewer.user, viewer.project)
        questions = questions_in(viewer.project, version, with_blind=viewer.sees_blind_rows)
        indexes = [question.index for question in questions if question.is_open]
        return _next_among(indexes, after, backwards)
    if to == "words":
        has_words = Q(contains("own_text", q)) | Q(contains("requirement__text", q))
        return _next_stored(version.passages.filter(has_words), after, backwards)
    require_sight(viewer.user, viewer.project)
    passages = with_coverage(viewer, version.passages.all())
    return _next_stored(passages.filter(coverage=Coverage.UNCOVERED), after, backwards)


def _next_stored(passages: QuerySet[StoredPassage], after: int, backwards: bool) -> int | None:
    indexes = passages.order_by("-index" if backwards else "index").values_list("index", flat=True)
    further = indexes.filter(index__lt=after) if backwards else indexes.filter(index__gt=after)
    index = further.first()
    return indexes.first() if index is None else index


def _next_among(indexes: Sequence[int], after: int, backwards: bool) -> int | None:
    if backwards:
        earlier = [index for index in indexes if index < after]
        return max(earlier or indexes, default=None)
    later = [index for index in indexes if index > after]
    return min(later or indexes, default=None)


def functions_to_offer(viewer: Viewer, passage: StoredPassage, q: str) -> list[Function]:
    """Finds the functions whose names have the words `q`, those of the nearest passages first."""
    functions = visible_functions(viewer.user, viewer.project).filter(target=None)
    for word in q.split():
        functions = functions.filter(contains("name", word))
    cited = viewer.evidence.filter(function=OuterRef("pk"), passage__version=passage.version_id)
    nearest = cited.annotate(distance=Abs(F("passage__index") - passage.index)).order_by("distance")
    distance = Subquery(nearest.values("distance")[:1])
    functions = functions.exclude(verdict=Verdict.REJECTED)
    functions = functions.order_by(COUNTED_FIRST, distance.asc(nulls_last=True), "position")
    return list(functions[:FUNCTIONS_OFFERED])
