"""One function as a row of the Review page or of the suggestions shows it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from annotation.counts.board.listing import Section
from annotation.counts.findings.advice import Flag
from annotation.projects.comments.models import Comment
from annotation.review.functions.models import Function
from annotation.review.functions.parts import decision_parts, field_parts, verdict_parts
from annotation.review.models import IS_HANDED_IN, ListEntry, Name, NameRole
from annotation.web.revisions import revision_of
from extraction.text import name_key


class Side(NamedTuple):
    """What one side calls a function."""

    kind: str
    name: str


@dataclass
class Line:
    function: Function
    names: list[Name] = field(default_factory=list)
    """Those that a verdict on a file covers, besides its own."""
    listed: list[Side] = field(default_factory=list)
    target: str = ""
    comments: int = 0
    flags: Sequence[Flag] = ()

    @property
    def section(self) -> Section:
        return Section(self.function.section)  # type: ignore[attr-defined]

    @property
    def drafted(self) -> Side | None:
        function = self.function
        return Side(function.drafted_kind, function.drafted_name) if function.drafted_name else None

    @cached_property
    def claimed(self) -> Side | None:
        """The developers' side. To accept a suggestion is to claim it as the model has it."""
        function = self.function
        seen = self.drafted or Side(function.kind, function.name)
        if function.decided_name:
            return Side(self.listed[0].kind if self.listed else seen.kind, function.decided_name)
        if self.listed:
            return self.listed[0]
        return seen if function.is_claimed else None

    @property
    def own(self) -> Side | None:
        """What the count calls it, if that is not what the first side shown does."""
        counted = Side(self.function.kind, self.function.name)
        first = self.drafted or self.claimed
        return None if first and is_same(first, counted) else counted

    @property
    def verdict_revision(self) -> str:
        corrected = field_parts(self.function, ["name", "kind"])
        return revision_of({**verdict_parts(self.function), **corrected})

    @property
    def decision_revision(self) -> str:
        return revision_of(decision_parts(self.function))


def is_same(side: Side, counted: Side) -> bool:
    """A bare name on a list has no type."""
    return side.kind in ("", counted.kind) and name_key(side.name) == name_key(counted.name)


def lines_of(functions: Sequence[Function]) -> list[Line]:
    """For one page of functions, in four queries."""
    ids = [function.pk for function in functions]
    names = defaultdict(list)
    others = Name.objects.filter(file__in=ids).exclude(role__in=[NameRole.NAME, NameRole.FIELD])
    for name in others.order_by("pk"):
        names[name.file_id].append(name)

    listed: dict[int, dict[Side, None]] = defaultdict(dict)
    entries = ListEntry.objects.filter(IS_HANDED_IN, function__in=ids)
    for function_id, kind, text in entries.values_list("function", "kind", "name"):
        listed[function_id][Side(kind, text)] = None

    merged_into = Function.objects.filter(pk__in=[each.target_id or 0 for each in functions])
    targets = dict(merged_into.values_list("pk", "name"))
    their_names = Name.objects.filter(file__in=ids)
    comments = Comment.objects.filter(Q(function__in=ids) | Q(item__in=their_names))
    topics = comments.values_list("function", "item__file")
    commented = Counter(function_id or file_id for function_id, file_id in topics)
    return [
        Line(
            function,
            names=names[function.pk],
            listed=list(listed[function.pk]),
            target=targets.get(function.target_id or 0, ""),
            comments=commented[function.pk],
        )
        for function in functions
    ]
