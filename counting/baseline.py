"""What an application has, in which each function counts once, and how a count changes it."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from fractions import Fraction

from counting.counts import Count, total
from counting.functions import Change, Function
from counting.grids import is_sized
from counting.matching import pair_up, with_eifs_last
from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.text import data_stem


def against_baseline(
    functions: Iterable[Function], baseline: Iterable[Function]
) -> tuple[Function, ...]:
    """Marks as unchanged each added function that the application already has.

    Every function that the baseline has also gets its DETs and RETs or FTRs from before.
    """
    result = []
    for function, known in pair_up(functions, baseline):
        if known and function.change is Change.ADDED:
            function = replace(
                function,
                id=function.id or known.id,
                kind=known.kind,
                change=Change.UNCHANGED,
                dets=known.dets,
                refs=known.refs,
                complexity=known.complexity,
                owner=known.owner or function.owner,
            )
        if known:
            function = replace(function, dets_before=known.dets, refs_before=known.refs)
        result.append(function)
    return tuple(result)


def update_baseline(
    baseline: Iterable[Function], functions: Iterable[Function]
) -> tuple[Function, ...]:
    """Gives the application's functions once a count's `functions` are delivered.

    Data conversion never enters it.
    """
    functions = list(functions)
    # Keyed by the object's identity, since a baseline may hold two equal functions.
    current = {id(old): old for old in baseline}

    # Deletions go first, so that a function that is deleted and added again stays.
    deleted = [row for row in functions if row.change is Change.DELETED]
    for _row, old in pair_up(deleted, current.values()):
        if old:
            del current[id(old)]

    built = [row for row in functions if row.change in (Change.ADDED, Change.CHANGED)]
    for row, old in pair_up(built, current.values()):
        current[id(old or row)] = _as_delivered(row, old)

    # A project that only mentions a function may still have found another name for it.
    mentioned = [row for row in functions if row.change is Change.UNCHANGED and row.aliases]
    keys = {id(function): key for key, function in current.items()}
    for row, old in pair_up(mentioned, current.values()):
        if old:
            current[keys[id(old)]] = _also_named(old, row.names)
    return tuple(current.values())


def _as_delivered(row: Function, old: Function | None) -> Function:
    """Gives what the baseline keeps of a row, with the id and the names that it had before."""
    delivered = Function(
        row.name,
        row.kind,
        dets=row.dets,
        refs=row.refs,
        complexity=row.complexity,
        id=row.id,
        uses=row.uses,
        owner=row.owner,
        modules=row.modules,
        description=row.description,
        reference=row.reference,
    )
    if old is None:
        return _also_named(delivered, row.aliases)
    return _also_named(replace(delivered, id=row.id or old.id), row.aliases + old.names)


def _also_named(function: Function, names: tuple[str, ...]) -> Function:
    """Adds names to a function's aliases, each once."""
    aliases = dict.fromkeys(name for name in function.aliases + names if name != function.name)
    return replace(function, aliases=tuple(aliases))


def first_baseline(listed: Iterable[Function]) -> tuple[tuple[Function, ...], list[Function]]:
    """Makes a baseline from a list of an application's functions.

    It also gives the rows that were left out because they name a data function again.
    """
    kept: dict[Hashable, Function] = {}
    repeated = []
    for position, row in with_eifs_last(listed):
        if row.change in (Change.DELETED, Change.CONVERSION):
            continue
        key = data_stem(row.name) if row.kind.is_data else position
        if first := kept.get(key):
            repeated.append(row)
            kept[key] = replace(first, aliases=(*first.aliases, row.name))
        else:
            kept[key] = replace(row, change=Change.ADDED)
    return update_baseline((), kept.values()), repeated


def size_before_change(count: Count) -> Fraction:
    """Gives the size that the changed functions had before the change: IFPUG's CHGB."""
    size = Fraction(0)
    for row in count.functions:
        if row.change is not Change.CHANGED:
            continue
        lacks_earlier_size = is_sized(row) and None in (row.dets_before, row.refs_before)
        if lacks_earlier_size and count.rule_set.uses_complexity:
            message = _(
                "“%(name)s” is changed, so the new baseline needs its DETs "
                "and its RETs or FTRs from before."
            )
            raise InputError(message % {"name": row.name})
        before = replace(row, dets=row.dets_before, refs=row.refs_before)
        size += count.rule_set.weight(before)
    return size


def baseline_size_after(count: Count, size_before: Fraction = Fraction(0)) -> Fraction:
    """Gives the unadjusted size after a count, of an application whose size alone is known.

    Times the VAF, it is the adjusted size.
    """
    sizes = total(count).by_change
    gained = sizes[Change.ADDED] + sizes[Change.CHANGED]
    return size_before + gained - size_before_change(count) - sizes[Change.DELETED]
