"""The size of the count, by type and by module. The database groups the rows that are alike."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from django.db import models

from annotation.accounts.models import User
from annotation.counts.grid.rows import readable_functions
from annotation.counts.ordering import in_tree_order
from annotation.projects.models import Project
from annotation.review.functions.models import (
    IS_OPEN,
    Function,
    FunctionQuerySet,
    Step,
    split_module,
)
from annotation.review.functions.queries import last_step
from annotation.review.functions.values import SIZE_COLUMNS, as_value
from counting import counts, functions
from counting.functions import Kind
from counting.rulesets import RuleSet


@dataclass
class ModuleFigures:
    """A module's figures, with those of the modules under it. An empty path means "no module"."""

    path: tuple[str, ...]
    size: float = 0
    rows: int = 0
    waiting: int = 0


class GridFigures(NamedTuple):
    """All that the grid shows around its rows, and the steps that tell it what has happened."""

    size: Fraction
    priced: Fraction
    rows: int
    waiting: int
    kinds: dict[str, int]
    modules: list[ModuleFigures]
    own_step: Step | None
    others_step: int | None


class AlikeRows(NamedTuple):
    """Rows of one module that are sized alike."""

    modules: tuple[str, ...]
    is_file: bool
    value: functions.Function
    """A nameless function that is sized as each of them is."""
    points: float
    rows: int
    waiting: int


def grid_figures(user: User, project: Project, rules: RuleSet) -> GridFigures:
    counted = readable_functions(user, project).counted()
    groups = in_tree_order(rows_sized_alike(counted, rules))
    values = []
    kinds = {kind.value: 0 for kind in Kind}
    for group in groups:
        values += [group.value] * group.rows
        kinds[group.value.kind.value] += group.rows
    whole = counts.total(counts.Count(rules.id, tuple(values)))
    others_steps = project.function_steps.exclude(by=user)
    return GridFigures(
        size=whole.unadjusted,
        priced=whole.priced,
        rows=len(values),
        waiting=sum(group.waiting for group in groups),
        kinds=kinds,
        modules=figures_by_module(groups),
        own_step=last_step(user, project),
        others_step=others_steps.values_list("pk", flat=True).first(),
    )


def rows_sized_alike(counted: FunctionQuerySet, rules: RuleSet) -> Iterator[AlikeRows]:
    """Groups the rows by module and by what sizes them, in the order of the documents."""
    unused = () if rules.uses_complexity else ("complexity", "dets", "refs")
    columns = [name for name in SIZE_COLUMNS if name not in unused]

    # Thousands of groups have only a few sizes between them.
    @cache
    def sized(*cells: object) -> tuple[functions.Function, float]:
        value = as_value(Function(**dict(zip(columns, cells, strict=True))))
        return value, float(rules.points(value))

    groups = counted.values_list("module", *columns).annotate(
        rows=models.Count("pk"), waiting=models.Count("pk", filter=IS_OPEN)
    )
    groups = groups.alias(first=models.Min("position"), oldest=models.Min("pk"))
    for module, *cells, rows, waiting in groups.order_by("first", "oldest"):
        value, points = sized(*cells)
        yield AlikeRows(split_module(module), value.kind.is_data, value, points, rows, waiting)


def figures_by_module(groups: Iterable[AlikeRows]) -> list[ModuleFigures]:
    modules: dict[tuple[str, ...], ModuleFigures] = {}
    for group in groups:
        for path in paths_down_to(group.modules):
            module = modules.setdefault(path, ModuleFigures(path))
            module.size += group.points * group.rows
            module.rows += group.rows
            module.waiting += group.waiting
    return list(modules.values())


def paths_down_to(path: tuple[str, ...]) -> list[tuple[str, ...]]:
    """The path of each module that holds this one, and then its own."""
    if not path:
        return [path]
    return [path[:depth] for depth in range(1, len(path) + 1)]
