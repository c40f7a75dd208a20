"""The named lists that size a function: its fields, a file's subgroups, a transaction's files."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from annotation.batches import batches, update_column
from annotation.review.functions.journal import Journal
from annotation.review.functions.models import Function, Use
from annotation.review.functions.values import counted_uses
from annotation.review.models import Name, NameRole
from extraction.text import data_stem


def add_fields(journal: Journal, function: Function, fields: Sequence[str]) -> None:
    set_fields(journal, function, [*function.fields, *fields])


def set_fields(journal: Journal, function: Function, fields: Sequence[str]) -> None:
    """Stores the names of a function's DETs, each once. Their number follows if it is listed."""
    distinct = list(dict.fromkeys(fields))
    journal.update([function], fields=distinct)
    if function.dets_are_listed:
        journal.update([function], dets=len(distinct) or None)


def subgroups_among(names: Iterable[Name]) -> list[Name]:
    """One name for each subgroup. Spellings, and the names that one merge brought, are one."""
    subgroups: dict[object, Name] = {}
    for name in sorted(names, key=lambda name: name.pk):
        if name.role == NameRole.SUBGROUP:
            subgroups.setdefault(name.came_from_id or data_stem(name.text), name)
    return list(subgroups.values())


def listed_references(functions: Collection[Function]) -> dict[int, int]:
    """The RETs of each file and the FTRs of each transaction, as their lists give them."""
    references = {}
    for batch in batches(functions):
        ids = [function.pk for function in batch]
        names = defaultdict(list)
        for name in Name.objects.filter(file__in=ids, role=NameRole.SUBGROUP):
            names[name.file_id].append(name)
        files_used = Counter(counted_uses(ids).values_list("transaction", flat=True))
        for function in batch:
            if function.is_file:
                # The file's main record is a RET too.
                references[function.pk] = 1 + len(subgroups_among(names[function.pk]))
            else:
                references[function.pk] = files_used[function.pk]
    return references


def recount_references(function_ids: Collection[int]) -> None:
    """Updates the RETs and FTRs that follow a list: of these functions, and of their users."""
    for ids in batches(function_ids):
        listed = Function.objects.filter(refs_are_listed=True).only("kind", "refs").order_by()
        users = Use.objects.filter(file__in=ids).values("transaction")
        functions = {*listed.filter(pk__in=ids), *listed.filter(pk__in=users)}
        references = listed_references(functions)
        stale = [function.pk for function in functions if function.refs != references[function.pk]]
        update_column(Function, "refs", {pk: references[pk] for pk in stale})
