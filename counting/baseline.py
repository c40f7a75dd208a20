"""What an application has, in which each function counts once, and how a count changes it."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from counting.counts import Count, total
from counting.functions import Change, Function
from counting.matching import pair_up
from extraction.messages import InputError
from extraction.messages import gettext as _


def against_baseline(functions: Iterable[Function], baseline: Iterable[Function]) -> tuple[Function, ...]:
    """How a project's list starts: what the application already has is unchanged, and so worth 0."""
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
        result.append(replace(function, dets_before=known.dets, refs_before=known.refs) if known else function)
    return tuple(result)


def update_baseline(baseline: Iterable[Function], functions: Iterable[Function]) -> tuple[Function, ...]:
    """The application's functions once a count's `functions` are delivered. Data conversion never enters it."""
    delivered = [row for row in functions if row.change not in (Change.CONVERSION, Change.UNCHANGED)]
    kept = list(baseline)
    # Deletions go first, so that a function that is deleted and added again stays.
    gone = {id(old) for _row, old in pair_up((row for row in delivered if row.change is Change.DELETED), kept)}
    current = {id(old): old for old in kept if id(old) not in gone}
    for row, old in pair_up((row for row in delivered if row.change is not Change.DELETED), current.values()):
        aliases = tuple(name for name in dict.fromkeys(row.aliases + (old.names if old else ())) if name != row.name)
        current[id(old or row)] = Function(
            row.name,
            row.kind,
            dets=row.dets,
            refs=row.refs,
            complexity=row.complexity,
            id=row.id or (old.id if old else ""),
            aliases=aliases,
            uses=row.uses,
            owner=row.owner,
            modules=row.modules,
            description=row.description,
            reference=row.reference,
        )
    return tuple(current.values())


def size_before_change(count: Count) -> Fraction:
    """CHGB: the changed functions as they were."""
    size = Fraction(0)
    for row in (function for function in count.functions if function.change is Change.CHANGED):
        is_sized = None not in (row.dets, row.refs)
        if count.rule_set.uses_complexity and is_sized and None in (row.dets_before, row.refs_before):
            message = _("“%(name)s” is changed, so the new baseline needs its DETs and its RETs or FTRs from before.")
            raise InputError(message % {"name": row.name})
        size += count.rule_set.weight(replace(row, dets=row.dets_before, refs=row.refs_before))
    return size


def baseline_size_after(count: Count, size_before: Fraction = Fraction(0)) -> Fraction:
    """Unadjusted, for an application of which only the size is known. Times the VAF, it is the adjusted size."""
    sizes = total(count).by_change
    gained = sizes[Change.ADDED] + sizes[Change.CHANGED]
    return size_before + gained - size_before_change(count) - sizes[Change.DELETED]
