"""Goes between stored functions and the values that the `counting` package works on."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet

from annotation.batches import batches
from annotation.review.functions.models import (
    MODULE_SEPARATOR,
    Function,
    FunctionQuerySet,
    Use,
)
from annotation.review.models import Name, NameRole
from counting import functions as counting
from counting.functions import Change, Complexity, Kind, Reuse
from counting.matching import function_key
from extraction.text import name_key

SIZE_COLUMNS = ("kind", "change", "reuse", "reuse_factor", "complexity", "dets", "refs")


def module_text(modules: Iterable[str]) -> str:
    """Joins the names of modules, outermost first, as the `module` column holds them."""
    names = (" ".join(name.split()) for name in modules)
    return MODULE_SEPARATOR.join(filter(None, names))


def function_stem(name: str, kind: str, modules: Sequence[str] = ()) -> str:
    """A digest that is equal for likely names of one function. It only ever proposes a link."""
    value = counting.Function(name, Kind(kind), modules=tuple(modules))
    written = repr((value.kind.is_data, function_key(value, name)))
    return hashlib.blake2s(written.encode(), digest_size=16).hexdigest()


def name_columns(name: str, kind: str, modules: Sequence[str] = ()) -> dict[str, Any]:
    """The columns that follow from a function's name."""
    name = " ".join(name.split())
    return {"name": name, "key": name_key(name), "stem": function_stem(name, kind, modules)}


def set_columns(function: Function, columns: Mapping[str, Any]) -> list[str]:
    """Sets the columns without storing them, and returns those that differed."""
    changed = [name for name, value in columns.items() if getattr(function, name) != value]
    for name in changed:
        setattr(function, name, columns[name])
    return changed


def as_value(function: Function) -> counting.Function:
    """The function as `counting` takes it, from its own row alone. That is all that sizes it."""
    return counting.Function(
        function.name,
        Kind(function.kind),
        Change(function.change),
        Reuse(function.reuse),
        dets=function.dets,
        refs=function.refs,
        complexity=Complexity(function.complexity) if function.complexity else None,
        dets_before=function.dets_before,
        refs_before=function.refs_before,
        owner=function.owner,
        modules=function.modules,
        description=function.description,
        remarks=function.remarks,
        reuse_factor=Fraction(function.reuse_factor) if function.reuse_factor else None,
    )


def as_values(functions: Sequence[Function]) -> list[counting.Function]:
    """Does as `as_value` for many, and adds each file's aliases and each transaction's files."""
    aliases = aliases_of(functions)
    uses = defaultdict(list)
    for ids in batches(function.pk for function in functions if not function.is_file):
        for transaction_id, name in counted_uses(ids).values_list("transaction", "file__name"):
            uses[transaction_id].append(name)
    values = []
    for function in functions:
        pk = function.pk
        values.append(replace(as_value(function), aliases=tuple(aliases[pk]), uses=tuple(uses[pk])))
    return values


def aliases_of(functions: Sequence[Function]) -> defaultdict[int, list[str]]:
    """The aliases of those that are files, by id."""
    aliases = defaultdict(list)
    for ids in batches(function.pk for function in functions if function.is_file):
        others = Name.objects.filter(file__in=ids, role=NameRole.ALIAS)
        for file_id, text in others.values_list("file", "text"):
            aliases[file_id].append(text)
    return aliases


def counted_uses(transaction_ids: Iterable[int]) -> QuerySet[Use]:
    """The transactions' uses of counted files, which are their FTRs.

    A use of any other file is kept, in case that file comes back.
    """
    is_counted = Exists(Function.objects.counted().filter(pk=OuterRef("file")))
    return Use.objects.filter(is_counted, transaction__in=transaction_ids)


def sizes_only(functions: FunctionQuerySet) -> list[counting.Function]:
    """A nameless value for each row, for totals. The database groups the rows that are alike."""
    values = []
    for columns in functions.order_by().values(*SIZE_COLUMNS).annotate(times=Count("*")):
        times = columns.pop("times")
        values += [as_value(Function(**columns))] * times
    return values
