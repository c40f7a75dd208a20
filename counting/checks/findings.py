"""What a check reports. A finding is a flag: the expert decides, and no total changes by itself."""

from dataclasses import dataclass
from fractions import Fraction

from counting.functions import Choice, Kind
from extraction.messages import gettext_noop


class Reason(Choice):
    """Why an expert rejects a function. A wrong type is a correction, not a rejection."""

    NOT_DATA = "not-data", gettext_noop("Not data")
    NOT_PROCESS = "not-process", gettext_noop("Not a transaction of its own")
    ATTRIBUTE = "attribute", gettext_noop("Attribute of another DF")
    CODE_DATA = "code-data", gettext_noop("Code data")
    TECHNICAL = "technical", gettext_noop("Technical or temporary data")
    DUPLICATE = "duplicate", gettext_noop("Duplicate")
    SUBGROUP = "subgroup", gettext_noop("Subgroup of another DF")
    NOT_USED = "not-used", gettext_noop("Neither maintained nor read")
    OUT_OF_SCOPE = "out-of-scope", gettext_noop("Out of scope")
    NO_EVIDENCE = "no-evidence", gettext_noop("No requirement supports it")
    OTHER = "other", gettext_noop("Other")


class Rule(Choice):
    """The rule of counting that a finding rests on. Its label states the rule."""

    DUPLICATE = (
        "duplicate",
        gettext_noop("A function counts once, however many modules or screens name it."),
    )
    SIMILAR = "similar", gettext_noop("Two nearly equal names are often one data function.")
    TRUNCATED = "truncated", gettext_noop("A data function goes by its whole business name.")
    CODE_DATA = (
        "code-data",
        gettext_noop("Code data is no data function, and its upkeep is no transaction."),
    )
    TECHNICAL = (
        "technical",
        gettext_noop("Data that exists only for the implementation is no data function."),
    )
    AUDIT_LOG = "audit-log", gettext_noop("A log counts only if the user asked for it.")
    ATTRIBUTE = "attribute", gettext_noop("An attribute is a DET of its owner.")
    NOT_DATA = (
        "not-data",
        gettext_noop("A screen, message, process or computed report is no data function."),
    )
    SUBGROUP = (
        "subgroup",
        gettext_noop("A part that cannot exist without its parent is a RET of that parent."),
    )
    WRONG_TYPE = "wrong-type", gettext_noop("The main purpose of a function decides its type.")
    UNUSED = "unused", gettext_noop("Some transaction must maintain or read a data function.")
    UNWRITTEN = "unwritten", gettext_noop("An ILF is maintained by a process of this application.")
    NO_OWNER = "no-owner", gettext_noop("An EIF is an ILF of another application.")
    NOT_ELEMENTARY = "not-elementary", gettext_noop("A transaction is one complete user action.")
    OUTPUT = (
        "output",
        gettext_noop("An output is an EQ if it only retrieves data, and otherwise an EO."),
    )
    LOG_IN = "log-in", gettext_noop("Logging in counts once: as an EQ, unless it stores something.")
    ELEMENTS = (
        "elements",
        gettext_noop("A function has a DET, a data function has a RET, and an EQ has an FTR."),
    )
    WEIGHT = "weight", gettext_noop("The rule set gives each function its complexity and weight.")
    NO_EVIDENCE = "no-evidence", gettext_noop("Every function rests on a requirement.")
    BASELINE = (
        "baseline",
        gettext_noop("Only what is new to the application is added; the rest is changed or not."),
    )


@dataclass(frozen=True, slots=True)
class Finding:
    rule: Rule
    message: str
    rows: tuple[int, ...]
    """Places in the checked list: the function in question, then any that it refers to."""
    functions: tuple[str, ...]
    """Their names, then that of a function outside the list that it refers to."""
    effect: Fraction = Fraction(0)  # on the unadjusted size, if the suggestion is taken
    reason: Reason | None = None  # the suggestion is to reject it, for this reason
    kind: Kind | None = None  # or to give it this type
    name: str = ""  # or this name

    @property
    def position(self) -> int:
        """The place in the checked list of the function in question."""
        return self.rows[0]
