"""This package's dataclasses to JSON values and back, with nothing lost.

A stored field may be added, with a default, but never renamed or removed: signed counts must open
in every release.
"""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from extraction.messages import InputError
from extraction.messages import gettext as _

FORMAT = 2

T = TypeVar("T")


def to_json(value: Any) -> dict[str, Any]:
    """Any dataclass of this package, such as a Count, a Function or CostParameters.

    A fraction becomes "172/3".
    """
    return {"format": FORMAT, **_plain(value)}


def from_json(cls: type[T], data: dict[str, Any]) -> T:
    content = dict(data)
    if content.pop("format", FORMAT) > FORMAT:
        raise InputError(_("This count was saved by a later release of DEX. Upgrade to open it."))
    return _reader(cls)(content)  # type: ignore[arg-type]


def _plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}


@cache
def _reader(hint: Any) -> Callable[[Any], Any]:
    if get_origin(hint) is UnionType:
        read = _reader(get_args(hint)[0])
        return lambda data: None if data is None else read(data)
    if get_origin(hint) is tuple:
        read = _reader(get_args(hint)[0])
        return lambda data: tuple(map(read, data))
    if isinstance(hint, type) and is_dataclass(hint):
        readers = {name: _reader(inner) for name, inner in get_type_hints(hint).items()}
        return lambda data: hint(**{name: readers[name](item) for name, item in data.items()})
    return hint
