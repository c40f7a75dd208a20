"""Pairs the functions of one list with those of another."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from counting.functions import Function, Kind
from counting.names import transaction_key
from counting.verbs import STANDARD_VERBS, Verbs
from extraction.text import data_stem, name_key

KeysOf = Callable[[Function], list[Hashable]]


def function_key(
    function: Function, name: str, *, key: Hashable = None, verbs: Verbs = STANDARD_VERBS
) -> Hashable:
    """Gives a key that is equal for likely names of one function.

    `key` is a stricter one to give instead. It is ignored for a transaction whose name is only a
    verb, such as 新增, since that is known by its module.
    """
    if function.kind.is_data:
        return key or data_stem(name)
    verb, data = transaction_key(name, verbs)
    if not data:
        return (verb, data), function.modules
    return key or (verb, data)


def with_eifs_last(functions: Iterable[Function]) -> list[tuple[int, Function]]:
    """Gives each function with its position, in the order in which to keep the first of a name.

    Data that is both read and maintained is an ILF, so an EIF must not be the one that is kept.
    """
    return sorted(enumerate(functions), key=lambda pair: pair[1].kind is Kind.EIF)


def pair_up(
    rows: Iterable[Function], others: Iterable[Function]
) -> list[tuple[Function, Function | None]]:
    """Gives each row with the function among `others` that it is, or None. None is given twice."""
    rows = list(rows)
    free = dict(enumerate(others))
    partners: dict[int, Function] = {}
    # From the surest sign to the loosest.
    for keys_of in (_id_keys, _type_module_and_name_keys, _exact_name_keys, _likely_name_keys):
        if not free or len(partners) == len(rows):
            break
        _pair_by(keys_of, rows, free, partners)
    return [(row, partners.get(position)) for position, row in enumerate(rows)]


def _pair_by(
    keys_of: KeysOf,
    rows: Sequence[Function],
    free: dict[int, Function],
    partners: dict[int, Function],
) -> None:
    """Moves to `partners` the first free function that shares a key with each unpaired row."""
    # Each key has a stack of places in `free`, with the first on top.
    stacks = defaultdict(list)
    for place, other in reversed(free.items()):
        for key in keys_of(other):
            stacks[key].append(place)
    for position, row in enumerate(rows):
        if position in partners:
            continue
        for key in keys_of(row):
            stack = stacks[key]
            while stack and stack[-1] not in free:
                stack.pop()
            if stack and not _have_different_ids(row, free[stack[-1]]):
                partners[position] = free.pop(stack.pop())
                break


def _id_keys(row: Function) -> list[Hashable]:
    return [row.id] if row.id else []


def _type_module_and_name_keys(row: Function) -> list[Hashable]:
    return [(row.kind, row.modules, name_key(row.name))]


def _exact_name_keys(row: Function) -> list[Hashable]:
    return [(row.kind.is_data, function_key(row, name, key=name_key(name))) for name in row.names]


def _likely_name_keys(row: Function) -> list[Hashable]:
    return [(row.kind.is_data, function_key(row, name)) for name in row.names]


def _have_different_ids(one: Function, other: Function) -> bool:
    return bool(one.id and other.id and one.id != other.id)
