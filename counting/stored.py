"""This package's dataclasses to JSON values and back, with nothing lost.

A stored field may be added, with a default, but never renamed or removed: signed counts must open
in every release.
"""

from enum import StrEnum
from fractions import Fraction
from typing import Any, TypeVar

import cattrs

from extraction.messages import InputError
from extraction.messages import gettext as _

FORMAT = 2

T = TypeVar("T")

# A field that this release does not know is an error, since leaving it out would lose it.
_converter = cattrs.Converter(
    forbid_extra_keys=True, detailed_validation=False, unstruct_collection_overrides={tuple: list}
)
_converter.register_unstructure_hook(StrEnum, str)
_converter.register_unstructure_hook(Fraction, str)
_converter.register_structure_hook(Fraction, lambda text, _type: Fraction(text))
# Each function has three of these, and cattrs's own way with them takes a third of the time.
_converter.register_structure_hook_func(
    lambda hint: hint == tuple[str, ...], lambda texts, _type: tuple(texts)
)


def to_json(value: Any) -> dict[str, Any]:
    """Writes any dataclass of this package, such as a Count, a Function or CostParameters.

    A fraction becomes "172/3".
    """
    return {"format": FORMAT, **_converter.unstructure(value)}


def from_json(cls: type[T], data: dict[str, Any]) -> T:
    """Reads what `to_json` wrote, in this release or an earlier one."""
    content = dict(data)
    if content.pop("format", FORMAT) > FORMAT:
        raise InputError(_("This count was saved by a later release of DEX. Upgrade to open it."))
    return _converter.structure(content, cls)
