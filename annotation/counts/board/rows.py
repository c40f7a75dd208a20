"""One function as a row of the Review page or of the suggestions shows it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Case, Q, When

from annotation.counts.board.listing import SECTION, Listing, ListSection
from annotation.counts.findings.advice import Flag
from annotation.projects.comments.models import Comment
from annotation.review.functions.models import Decision, Function, Verdict
from annotation.review.functions.parts import decision_parts, field_parts, verdict_parts
from annotation.review.models import IS_HANDED_IN, ListEntry, Name, NameRole
from annotation.web.revisions import revision_of
from extraction.text import name_key


class TypedName(NamedTuple):
    """What the model, the developers or the count calls a function."""

    kind: str
    """Empty for a bare name on a developer's list."""
    name: str

    def agrees_with(self, other: "TypedName") -> bool:
        return self.kind in ("", other.kind) and name_key(self.name) == name_key(other.name)


@dataclass
class BoardRow:
    """A function, with what the model and the developers say of it."""

    function: Function
    other_names: list[Name]
    """The names that a verdict on a file covers, besides the file's own."""
    listed: list[TypedName]
    """Its entries on the lists that developers handed in."""
    merged_into: str
    comments: int
    section: ListSection | None = None
    is_waiting: bool = False
    """It waits for a verdict or, among the suggestions, for a decision."""
    flags: Sequence[Flag] = ()

    @property
    def counted(self) -> TypedName:
        return TypedName(self.function.kind, self.function.name)

    @cached_property
    def drafted(self) -> TypedName | None:
        if not self.function.drafted_name:
            return None
        return TypedName(self.function.drafted_kind, self.function.drafted_name)

    @cached_property
    def claimed(self) -> TypedName | None:
        """What the developers call it. To accept a suggestion is to claim it as it was drafted."""
        if not (self.listed or self.function.is_claimed):
            return None
        claim = self.listed[0] if self.listed else (self.drafted or self.counted)
        if self.function.decided_name:
            return TypedName(claim.kind, self.function.decided_name)
        return claim

    @property
    def more_listed(self) -> int:
        """How many of its entries the developers' column has no room for."""
        return len(self.listed[1:])

    @property
    def has_developers_side(self) -> bool:
        return self.function.is_listed or bool(self.function.decision)

    @cached_property
    def correction(self) -> TypedName | None:
        """What the count calls it, if the first of the two sides calls it something else."""
        if self.merged_into or self.function.verdict == Verdict.REJECTED:
            return None
        first_side = self.drafted or self.claimed
        if first_side and first_side.agrees_with(self.counted):
            return None
        return self.counted

    @property
    def offers_verdict(self) -> bool:
        """It has no verdict, or one that has lapsed."""
        return self.is_waiting or not self.function.verdict

    @property
    def review_style(self) -> str:
        """Its CSS class on the Review page."""
        if self.function.is_counted:
            return "counted"
        return "dropped" if self.function.verdict else ""

    @property
    def suggestion_style(self) -> str:
        """Its CSS class among the suggestions."""
        return "dropped" if self.function.decision == Decision.REJECTED else "counted"

    @property
    def verdict_revision(self) -> str:
        correctable = field_parts(self.function, ["name", "kind"])
        return revision_of({**verdict_parts(self.function), **correctable})

    @property
    def decision_revision(self) -> str:
        return revision_of(decision_parts(self.function))


def listed_rows(listing: Listing, ids: Sequence[int]) -> list[BoardRow]:
    """Reads the rows with these ids, in this order. One that the list lacks is left out."""
    waits = Case(When(listing.waiting.condition, then=True), default=False)
    by_id = listing.functions.annotate(section=SECTION, waits=waits).in_bulk(ids)
    functions = [by_id[pk] for pk in ids if pk in by_id]
    rows = board_rows(functions)
    for row, function in zip(rows, functions, strict=True):
        row.section = ListSection(function.section)
        row.is_waiting = function.waits
    return rows


def board_rows(functions: Sequence[Function]) -> list[BoardRow]:
    """Makes a row of each function, in four queries for them all."""
    ids = [function.pk for function in functions]
    other_names = _other_names(ids)
    listed = _listed_names(ids)
    merged_into = _merge_targets(functions)
    comments = _comment_counts(ids)
    return [
        BoardRow(
            function,
            other_names=other_names[function.pk],
            listed=listed[function.pk],
            merged_into=merged_into.get(function.target_id, ""),
            comments=comments[function.pk],
        )
        for function in functions
    ]


def _other_names(ids: Sequence[int]) -> defaultdict[int | None, list[Name]]:
    names = Name.objects.filter(file__in=ids).exclude(role__in=[NameRole.NAME, NameRole.FIELD])
    by_file = defaultdict(list)
    for name in names.order_by("pk"):
        by_file[name.file_id].append(name)
    return by_file


def _listed_names(ids: Sequence[int]) -> defaultdict[int, list[TypedName]]:
    entries = ListEntry.objects.filter(IS_HANDED_IN, function__in=ids)
    by_function = defaultdict(list)
    for function_id, kind, name in dict.fromkeys(entries.values_list("function", "kind", "name")):
        by_function[function_id].append(TypedName(kind, name))
    return by_function


def _merge_targets(functions: Sequence[Function]) -> dict[int | None, str]:
    """The names of the functions that these were merged into, by id."""
    ids = [function.target_id for function in functions if function.target_id]
    return dict(Function.objects.filter(pk__in=ids).values_list("pk", "name"))


def _comment_counts(ids: Sequence[int]) -> Counter[int]:
    """A comment on a name counts as one on its file."""
    names = Name.objects.filter(file__in=ids)
    comments = Comment.objects.filter(Q(function__in=ids) | Q(item__in=names))
    topics = comments.values_list("function", "item__file")
    return Counter(function_id or file_id for function_id, file_id in topics)
