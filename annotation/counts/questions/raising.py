"""Raises the questions of a project's documents, and gives each what was said to it."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from annotation.batches import batches
from annotation.counts.questions.models import Answer, QuestionOutcome
from annotation.documents.models import Import, StoredPassage
from annotation.documents.passages.queries import latest_versions
from annotation.projects.models import Project
from annotation.review.functions.models import Evidence, Function
from annotation.review.functions.queries import IN_A_BLIND_ROW
from annotation.review.functions.support import quotation
from counting.doubts import Doubt
from counting.functions import Change, Kind
from extraction.formats import PassageKind
from extraction.records import Span
from extraction.text import name_key, split_sentences
from extraction.text.vagueness import find_vague_words

SCANS_REMEMBERED = 16


@dataclass(frozen=True)
class RaisedQuestion:
    key: str
    """It stays the same in every version that has the same sentence, or the same file."""
    doubt: Doubt
    words: str
    quotation: str
    passage_id: int
    version_id: int
    index: int
    span: Span | None = None
    requirement_id: int | None = None
    function_id: int | None = None
    """Set instead of the span and the requirement, if it is about a file."""
    answer: Answer | None = None

    @property
    def text(self) -> str:
        return self.doubt.about(self.words)

    @property
    def outcome(self) -> str:
        return self.answer.outcome if self.answer else ""

    @property
    def is_open(self) -> bool:
        return self.outcome in ("", QuestionOutcome.ASKED)


def questions_of(project: Project, *, with_blind: bool = True) -> list[RaisedQuestion]:
    """Those of all its documents, in reading order."""
    return questions_in(project, *latest_versions(project), with_blind=with_blind)


def questions_in(
    project: Project, *versions: Import, with_blind: bool, reach: tuple[int, int] | None = None
) -> list[RaisedQuestion]:
    """Those of some versions, or of their passages from one index to another, that are in scope."""
    passages = StoredPassage.objects.filter(version__in=versions)
    if reach:
        passages = passages.filter(index__range=reach)
        vague: Iterable[RaisedQuestion] = about_words(passages)
    else:
        vague = about_all_words(tuple((each.pk, each.created_at) for each in versions))
    out = set(passages.filter(in_scope=False).values_list("pk", flat=True))
    questions = [each for each in vague if each.passage_id not in out]
    questions += about_files(project, passages, with_blind=with_blind)
    order = {version.pk: at for at, version in enumerate(versions)}
    questions.sort(key=lambda each: (order[each.version_id], each.index))
    answers: dict[str, Answer] = {}
    for keys in batches(each.key for each in questions):
        stored = project.answers.filter(key__in=keys).select_related("by")
        answers |= {answer.key: answer for answer in stored}
    return [replace(each, answer=answers.get(each.key)) for each in questions]


@lru_cache(maxsize=SCANS_REMEMBERED)
def about_all_words(versions: tuple[tuple[int, datetime], ...]) -> tuple[RaisedQuestion, ...]:
    """A version's text never changes. Its time tells it from one that had its id before."""
    ids = [pk for pk, _created_at in versions]
    return tuple(about_words(StoredPassage.objects.filter(version__in=ids)))


def about_words(passages: QuerySet[StoredPassage]) -> Iterator[RaisedQuestion]:
    rows = passages.filter(own_text=None).exclude(kind=PassageKind.HEADING.value)
    columns = ("requirement", "requirement__text", "pk", "version", "index")
    for row_id, text, pk, version_id, index in rows.values_list(*columns):
        for vagueness, span in find_vague_words(text):
            around = next(each for each in split_sentences(text) if each.overlaps(span))
            sentence, _start = quotation(around.of(text), span.start - around.start)
            digest = hashlib.blake2s(name_key(sentence).encode(), digest_size=8).hexdigest()
            key = f"{vagueness}-{digest}"
            place = (pk, version_id, index)
            yield RaisedQuestion(
                key, Doubt(vagueness), span.of(text), sentence, *place, span, row_id
            )


def about_files(
    project: Project, passages: QuerySet[StoredPassage], *, with_blind: bool
) -> Iterator[RaisedQuestion]:
    """A new file that no counted transaction writes, or none reads, at its best evidence."""
    evidence = Evidence.objects.filter(is_detached=False, passage__in_scope=True)
    if not with_blind:
        evidence = evidence.exclude(IN_A_BLIND_ROW)
    best = evidence.filter(function=OuterRef("function")).values("pk")[:1]
    users = Function.objects.counted()
    new_files = project.functions.files().counted().filter(change=Change.ADDED.value)
    cited = evidence.filter(passage__in=passages, function__in=new_files, pk=Subquery(best))
    cited = cited.annotate(
        is_written=Exists(users.filter(uses__file=OuterRef("function"), uses__writes=True)),
        is_read=Exists(users.filter(uses__file=OuterRef("function"), uses__writes=False)),
    )
    doubtful = cited.filter(Q(is_written=False, function__kind=Kind.ILF.value) | Q(is_read=False))
    for each in doubtful.select_related("function", "passage"):
        assert each.passage
        file = each.function
        doubt = Doubt.UNWRITTEN if file.kind == Kind.ILF and not each.is_written else Doubt.UNREAD
        place = (each.passage.pk, each.passage.version_id, each.passage.index)
        key = f"{doubt}-{file.pk}"
        yield RaisedQuestion(key, doubt, file.name, each.text, *place, function_id=file.pk)
