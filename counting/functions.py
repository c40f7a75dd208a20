"""One row of a count, and the words that describe it."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Self

from extraction.messages import gettext, gettext_noop


class Choice(StrEnum):
    """A stored value with a translatable label. `choices()` fits a form or a model field."""

    message: str

    def __new__(cls, value: str, message: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.message = message
        return member

    @property
    def label(self) -> str:
        return gettext(self.message)

    @classmethod
    def choices(cls) -> list[tuple[str, str]]:
        return [(member.value, member.label) for member in cls]


class Kind(Choice):
    ILF = "ILF", gettext_noop("Internal logical file")
    EIF = "EIF", gettext_noop("External interface file")
    EI = "EI", gettext_noop("External input")
    EO = "EO", gettext_noop("External output")
    EQ = "EQ", gettext_noop("External inquiry")

    @property
    def is_data(self) -> bool:
        return self in (Kind.ILF, Kind.EIF)


class Change(Choice):
    ADDED = "added", gettext_noop("Added")
    CHANGED = "changed", gettext_noop("Changed")
    DELETED = "deleted", gettext_noop("Deleted")
    UNCHANGED = "unchanged", gettext_noop("Unchanged")
    CONVERSION = "conversion", gettext_noop("Data conversion")


class Reuse(Choice):
    LOW = "low", gettext_noop("Low")
    MEDIUM = "medium", gettext_noop("Medium")
    HIGH = "high", gettext_noop("High")


class Complexity(Choice):
    LOW = "low", gettext_noop("Low")
    AVERAGE = "average", gettext_noop("Average")
    HIGH = "high", gettext_noop("High")


@dataclass(frozen=True, slots=True)
class Wording:
    """The words for a function, which a project and its application's baseline each have."""

    name: str
    aliases: tuple[str, ...] = ()
    owner: str = ""
    modules: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Function:
    """A data function or a transaction, as one project counts it."""

    name: str
    kind: Kind
    change: Change = Change.ADDED
    reuse: Reuse = Reuse.LOW
    dets: int | None = None
    refs: int | None = None  # RETs of a data function, FTRs of a transaction
    complexity: Complexity | None = None  # as someone stated it; DETs and refs overrule it
    dets_before: int | None = None
    refs_before: int | None = None
    id: str = ""  # the caller's own key, which follows a function through a change of name
    aliases: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()  # of a transaction: the names of its data functions, if known
    owner: str = ""  # of an EIF: the application that maintains it
    modules: tuple[str, ...] = ()  # the subsystem, then its modules, outermost first
    description: str = ""
    reference: str = ""  # the requirements that it came from
    remarks: str = ""
    place: str = ""  # where it stands in an imported sheet
    claimed: Fraction | None = None  # the weight that an imported sheet gives it
    reuse_factor: Fraction | None = None  # an imported sheet's own, such as 0.33 for high reuse
    baseline_wording: Wording | None = None  # only counts signed before release 0.3 have it

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)
