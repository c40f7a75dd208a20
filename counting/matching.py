"""Which function of one list is which of another."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from counting.functions import Function
from counting.names import transaction_key
from counting.verbs import STANDARD_VERBS, Verbs
from extraction.text import data_stem, name_key

Keys = Callable[[Function], list[Hashable]]

# From the surest sign to the loosest.
_SIGNS: tuple[Keys, ...] = (
    lambda row: [row.id] if row.id else [],
    lambda row: [(row.kind, row.modules, name_key(row.name))],
    lambda row: [(row.kind.is_data, identity(row, name, key=name_key(name))) for name in row.names],
    lambda row: [(row.kind.is_data, identity(row, name)) for name in row.names],
)


def identity(
    function: Function, name: str, *, key: Hashable = None, verbs: Verbs = STANDARD_VERBS
) -> Hashable:
    """Gives a key that is equal for likely names of one function.

    A transaction called only 新增 is known by its module.
    """
    if function.kind.is_data:
        return key or data_stem(name)
    verb, data = transaction_key(name, verbs)
    if not data:
        return (verb, data), function.modules
    return key or (verb, data)


def pair_up(
    rows: Iterable[Function], others: Iterable[Function]
) -> list[tuple[Function, Function | None]]:
    """Each row with the one of `others` that it is, if any. None of those is taken twice."""
    rows = list(rows)
    free = dict(enumerate(others))
    partners: dict[int, Function] = {}
    for keys in _SIGNS:
        if not free or len(partners) == len(rows):
            break
        candidates = defaultdict(list)
        for place, other in reversed(free.items()):
            for key in keys(other):
                candidates[key].append(place)
        for at, row in enumerate(rows):
            if at in partners:
                continue
            for key in keys(row):
                waiting = candidates[key]
                while waiting and waiting[-1] not in free:
                    waiting.pop()
                if waiting and not _have_other_ids(row, free[waiting[-1]]):
                    partners[at] = free.pop(waiting.pop())
                    break
    return [(row, partners.get(at)) for at, row in enumerate(rows)]


def _have_other_ids(one: Function, other: Function) -> bool:
    return bool(one.id and other.id and one.id != other.id)
