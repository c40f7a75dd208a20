"""The size of the count, by type and by module. The database groups the rows that are alike."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from django.db import models

from annotation.accounts.models import User
from annotation.counts.grid.rows import readable_functions, rules_of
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
class Module:
    """Its figures include those of the modules under it. An empty path holds the rows in none."""

    path: tuple[str, ...]
    size: float = 0
    rows: int = 0
    waiting: int = 0


class Totals(NamedTuple):
    size: Fraction
    priced: Fraction
    rows: int
    waiting: int
    kinds: dict[str, int]
    modules: list[Module]
    own_step: Step | None
    others_step: int | None


class Group(NamedTuple):
    """Rows of one module that are sized alike."""

    modules: tuple[str, ...]
    is_file: bool
    value: functions.Function
    points: float
    rows: int
    waiting: int


def totals_of(user: User, project: Project) -> Totals:
    rules = rules_of(project)
    groups = in_tree_order(groups_in(readable_functions(user, project).counted(), rules))
    values = []
    kinds = Counter(dict.fromkeys(Kind, 0))
    modules: dict[tuple[str, ...], Module] = {}
    for group in groups:
        values += [group.value] * group.rows
        kinds[group.value.kind] += group.rows
        for path in paths_to(group.modules):
            module = modules.setdefault(path, Module(path))
            module.size += group.points * group.rows
            module.rows += group.rows
            module.waiting += group.waiting
    whole = counts.total(counts.Count(rules.id, tuple(values)))
    return Totals(
        size=whole.unadjusted,
        priced=whole.priced,
        rows=len(values),
        waiting=sum(group.waiting for group in groups),
        kinds={kind.value: number for kind, number in kinds.items()},
        modules=list(modules.values()),
        own_step=last_step(user, project),
        others_step=project.function_steps.exclude(by=user).values_list("pk", flat=True).first(),
    )


def groups_in(counted: FunctionQuerySet, rules: RuleSet) -> Iterator[Group]:
    """In the order of the documents."""
    unused = () if rules.uses_complexity else ("complexity", "dets", "refs")
    columns = [name for name in SIZE_COLUMNS if name not in unused]
    grouped = counted.values_list("module", *columns).annotate(
        rows=models.Count("pk"), waiting=models.Count("pk", filter=IS_OPEN)
    )
    ordered = grouped.alias(first=models.Min("position"), oldest=models.Min("pk"))
    sized = {}
    for module, *size, rows, waiting in ordered.order_by("first", "oldest"):
        if (key := tuple(size)) not in sized:
            value = as_value(Function(**dict(zip(columns, size, strict=True))))
            sized[key] = (value.kind.is_data, value, float(rules.points(value)))
        yield Group(split_module(module), *sized[key], rows, waiting)


def paths_to(modules: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [modules[:depth] for depth in range(1, len(modules) + 1)] or [()]
