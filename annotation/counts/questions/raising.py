"""Raises the questions of a project's documents, and gives each what was said to it."""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from annotation.batches import batches
from annotation.counts.questions.models import Answer, QuestionOutcome
from annotation.documents.models import Import, StoredPassage
from annotation.documents.passages.queries import latest_versions
from annotation.projects.models import Project
from annotation.review.functions.models import (
    BEST_EVIDENCE_FIRST,
    Evidence,
    Function,
    FunctionQuerySet,
)
from annotation.review.functions.queries import IN_A_BLIND_ROW
from annotation.review.functions.support import quotation
from counting.doubts import Doubt
from counting.functions import Change, Kind
from extraction.formats import PassageKind
from extraction.records import Span
from extraction.text import name_key, split_sentences
from extraction.text.vagueness import find_vague_words

SCANS_REMEMBERED = 16
# The key of a question about a file ends in the file's id.
FILE_ID = re.compile(r"-([0-9]{1,18})$")


@dataclass(frozen=True)
class RaisedQuestion:
    """A question, with the passage at which it arises."""

    key: str
    """It stays the same in every version that has the same sentence, or the same file."""
    doubt: Doubt
    words: str
    """The vague words, or the name of the file."""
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


def questions_of(
    project: Project, *, with_blind: bool = True, keys: Collection[str] | None = None
) -> list[RaisedQuestion]:
    """Gives the questions of all its documents, in reading order."""
    return questions_in(project, *latest_versions(project), with_blind=with_blind, keys=keys)


def questions_in(
    project: Project,
    *versions: Import,
    with_blind: bool,
    reach: tuple[int, int] | None = None,
    keys: Collection[str] | None = None,
) -> list[RaisedQuestion]:
    """Gives the questions in the passages of these versions that are in scope, in reading order.

    `reach` keeps to the passages from one index to another, and `keys` to those questions.
    """
    passages = StoredPassage.objects.filter(version__in=versions)
    vague: Iterable[RaisedQuestion]
    if reach:
        passages = passages.filter(index__range=reach)
        vague = about_words(passages)
    else:
        vague = about_all_words(tuple((version.pk, version.created_at) for version in versions))
    files = project.functions.files()
    if keys is not None:
        vague = [question for question in vague if question.key in keys]
        files = files.filter(pk__in=file_ids_in(keys))
    out_of_scope = set(passages.filter(in_scope=False).values_list("pk", flat=True))
    questions = [question for question in vague if question.passage_id not in out_of_scope]
    questions += about_files(files, passages, with_blind=with_blind)

    version_order = {version.pk: index for index, version in enumerate(versions)}
    questions.sort(key=lambda question: (version_order[question.version_id], question.index))
    return with_answers(project, questions)


def file_ids_in(keys: Iterable[str]) -> list[int]:
    return [int(found[1]) for found in map(FILE_ID.search, keys) if found]


def first_of_each(questions: Iterable[RaisedQuestion]) -> dict[str, RaisedQuestion]:
    """Gives each question by its key, at the first place where it arises."""
    by_key: dict[str, RaisedQuestion] = {}
    for question in questions:
        by_key.setdefault(question.key, question)
    return by_key


def with_answers(project: Project, questions: Sequence[RaisedQuestion]) -> list[RaisedQuestion]:
    answers: dict[str, Answer] = {}
    for keys in batches(question.key for question in questions):
        stored = project.answers.filter(key__in=keys).select_related("by")
        answers |= {answer.key: answer for answer in stored}
    answered = []
    for question in questions:
        answer = answers.get(question.key)
        answered.append(replace(question, answer=answer) if answer else question)
    return answered


@lru_cache(maxsize=SCANS_REMEMBERED)
def about_all_words(versions: tuple[tuple[int, datetime], ...]) -> tuple[RaisedQuestion, ...]:
    """Scans whole versions, whose text never changes.

    Each is given with the time of its import, which tells it from one that had its id before.
    """
    ids = [pk for pk, _created_at in versions]
    return tuple(about_words(StoredPassage.objects.filter(version__in=ids)))


def about_words(passages: QuerySet[StoredPassage]) -> Iterator[RaisedQuestion]:
    """Raises a question for the vague words in each passage that is a requirement."""
    requirements = passages.filter(own_text=None).exclude(kind=PassageKind.HEADING.value)
    rows = requirements.values_list("requirement", "requirement__text", "pk", "version", "index")
    for requirement_id, text, passage_id, version_id, index in rows:
        for vagueness, span in find_vague_words(text):
            sentence = sentence_around(text, span)
            digest = hashlib.blake2s(name_key(sentence).encode(), digest_size=8).hexdigest()
            yield RaisedQuestion(
                key=f"{vagueness}-{digest}",
                doubt=Doubt(vagueness),
                words=span.of(text),
                quotation=sentence,
                passage_id=passage_id,
                version_id=version_id,
                index=index,
                span=span,
                requirement_id=requirement_id,
            )


def sentence_around(text: str, words: Span) -> str:
    """Quotes the sentence that the words are in, or as much of it as a quotation may have."""
    sentence = next(sentence for sentence in split_sentences(text) if sentence.overlaps(words))
    quoted, _start = quotation(sentence.of(text), words.start - sentence.start)
    return quoted


def about_files(
    files: FunctionQuerySet, passages: QuerySet[StoredPassage], *, with_blind: bool
) -> Iterator[RaisedQuestion]:
    """Raises a question for each new file that no counted transaction writes, or none reads.

    It arises at the file's best evidence. Nothing need write an EIF.
    """
    in_scope = Evidence.objects.filter(is_detached=False, passage__in_scope=True)
    if not with_blind:
        in_scope = in_scope.exclude(IN_A_BLIND_ROW)
    of_the_file = in_scope.filter(function=OuterRef("function"))
    best = of_the_file.order_by(*BEST_EVIDENCE_FIRST).values("pk")[:1]
    new_files = files.counted().filter(change=Change.ADDED.value)
    is_of_a_new_file = Exists(new_files.filter(pk=OuterRef("function")))
    cited = in_scope.filter(is_of_a_new_file, passage__in=passages, pk=Subquery(best))

    transactions = Function.objects.counted()
    writers = transactions.filter(uses__file=OuterRef("function"), uses__writes=True)
    readers = transactions.filter(uses__file=OuterRef("function"), uses__writes=False)
    cited = cited.annotate(is_written=Exists(writers), is_read=Exists(readers))
    doubtful = cited.filter(Q(is_written=False, function__kind=Kind.ILF.value) | Q(is_read=False))
    # A long document has thousands, and a model for each would take most of the time.
    rows = doubtful.values(
        "text",
        "is_written",
        "function",
        "function__name",
        "function__kind",
        "passage",
        "passage__version",
        "passage__index",
    )
    for row in rows:
        is_unwritten = row["function__kind"] == Kind.ILF and not row["is_written"]
        doubt = Doubt.UNWRITTEN if is_unwritten else Doubt.UNREAD
        yield RaisedQuestion(
            key=f"{doubt}-{row['function']}",
            doubt=doubt,
            words=row["function__name"],
            quotation=row["text"],
            passage_id=row["passage"],
            version_id=row["passage__version"],
            index=row["passage__index"],
            function_id=row["function"],
        )
