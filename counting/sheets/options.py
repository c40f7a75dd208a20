"""What a person may choose about reading a count sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from counting.sheets.vocabulary import COLUMNS, MODULES
from extraction.messages import InputError
from extraction.messages import gettext as _

ROLES = ("module", *(role for role in COLUMNS if role not in ("number", *MODULES)))
"""What a column can hold."""


@dataclass(frozen=True, slots=True)
class SheetOptions:
    """What is not given is left to the reader."""

    sheets: tuple[str, ...] = ()
    header_row: int | None = None
    """Counted from 1; 0 says that the list has no header."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """By role, a column's title or letter. An empty one says that there is no such column."""
    encoding: str | None = None

    def __post_init__(self) -> None:
        if unknown := self.columns.keys() - ROLES:
            message = _("A column cannot hold “%(role)s”. Choose from: %(roles)s.")
            raise InputError(message % {"role": min(unknown), "roles": ", ".join(ROLES)})
