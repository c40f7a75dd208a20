"""The rows of the grid: their order, and the cells of those that are shown."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Q

from annotation.accounts.models import User
from annotation.counts.findings.checking import findings_of
from annotation.counts.ordering import in_tree_order
from annotation.documents.lookups import contains
from annotation.projects.access import require_reader
from annotation.projects.models import Project
from annotation.review.functions.models import (
    FILE_KINDS,
    MODULE_SEPARATOR,
    Function,
    FunctionQuerySet,
    split_module,
)
from annotation.review.functions.parts import field_parts, verdict_parts
from annotation.review.functions.queries import visible_functions
from annotation.review.functions.values import as_value
from annotation.web.revisions import revision_of
from counting.counts import Count
from counting.grids import complexity_of
from counting.rulesets import RuleSet

CELLS = ("name", "kind", "modules", "change", "reuse", "dets", "refs", "complexity")


class TreePlace(NamedTuple):
    """As much of a function as it takes to put it in order."""

    id: int
    modules: tuple[str, ...]
    is_file: bool


class GridRow(NamedTuple):
    """A function, with the cells that DEX works out."""

    function: Function
    rating: str
    """The complexity that sizes it, whether or not someone stated one."""
    points: Fraction
    priced: Fraction
    findings: list[str]

    @property
    def revisions(self) -> dict[str, str]:
        """One for each cell, so that an edit of many rows sends only those of its column."""
        parts = {**field_parts(self.function, CELLS), **verdict_parts(self.function)}
        revisions = {}
        for name, part in parts.items():
            _function_id, field = name.split(":")
            revisions[field] = revision_of({name: part})
        return revisions


def readable_functions(user: User, project: Project) -> FunctionQuerySet:
    """The functions that this person may see, if they may read the count at all."""
    require_reader(user, project)
    return visible_functions(user, project)


def ordered_ids(
    user: User,
    project: Project,
    *,
    q: str = "",
    kind: str = "",
    module: Sequence[str] | None = None,
    is_open: bool = False,
) -> list[int]:
    """The counted rows that pass the filters. An empty `module` means those that have none."""
    functions = readable_functions(user, project).counted()
    for word in q.split():
        functions = functions.filter(Q(contains("name", word)) | Q(contains("module", word)))
    if kind:
        functions = functions.filter(kind=kind)
    if is_open:
        functions = functions.waiting()
    if module is not None:
        functions = functions.in_module(MODULE_SEPARATOR.join(module))
    places = [
        TreePlace(pk, split_module(text), row_kind in FILE_KINDS)
        for pk, text, row_kind in functions.values_list("pk", "module", "kind")
    ]
    return [place.id for place in in_tree_order(places)]


def rows_with_ids(
    user: User, project: Project, rules: RuleSet, ids: Sequence[int]
) -> list[GridRow]:
    """Reads these functions with their points and findings. One that has gone is left out."""
    functions = list(readable_functions(user, project).filter(pk__in=ids))
    count = Count(rules.id, ())
    flags = findings_of(project, functions)
    rows = []
    for function in functions:
        value = as_value(function)
        row = GridRow(
            function,
            rating=complexity_of(value),
            points=rules.points(value),
            priced=count.priced_size(value),
            findings=[flag.message for flag in flags.get(function.pk, ())],
        )
        rows.append(row)
    return rows
