"""The parts of a language's lexicon, one for each job. A language may leave any of them out.

Each `str` is a pattern, most often made from a plain list by `any_of`.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


def words(listed: str) -> frozenset[str]:
    """Reads words between spaces, with _ for a space within one."""
    return frozenset(word.replace("_", " ") for word in listed.split())


def any_of(listed: str) -> str:
    """Makes the pattern for any of the `words`, which tries the longest first."""
    longest_first = sorted(words(listed), key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


@dataclass(frozen=True, kw_only=True)
class NameWords:
    """What makes two names the same, or one a part of the other. It is matched in folded text.

    A word that opens or closes a name includes the space that parts it from the rest.
    """

    singular: Callable[[str], str] = lambda key: key
    """Makes every plural in a name singular. Saved models depend on it."""
    plural: Callable[[str], str] = lambda key: key
    """Makes the last word of a singular name plural."""
    closing: str = ""
    """Closing words that add nothing: "customer data". Saved models depend on them."""
    following: str = ""
    """Words that show that the name before them has ended: "of", but not "number"."""
    upkeep: str = ""
    """Closing words that call data after its upkeep or its store: "customer file"."""
    articles: str = ""
    """Opening words that add nothing after a verb: "add a new customer"."""
    opening_fillers: str = ""
    closing_fillers: str = ""
    """Words that seldom make other data of a name: "customer profile"."""
    synonyms: Mapping[str, str] = field(default_factory=dict)
    """The usual word for each of the others."""
    people: str = ""
    """Closing words for the system's users and their accounts, who are often all one file."""
    stock_headings: str = ""
    """Signs of a chapter that any specification has, and that is therefore no module."""
    stock_endings: str = ""
    """Closing words that add nothing to a title: "Pay an invoice use case"."""
    subgroups: str = ""
    """Closing words that name a part of other data: "invoice line"."""
    possessive: str = ""
    """What joins data to its attribute: "customer's name"."""
    dropped_in_parts: tuple[str, ...] = ()
    """Endings that a name loses in the names of its parts: 入库单 has 入库明细."""


class NotData(StrEnum):
    """Why a name may be no data function. Of several reasons, the first here is given."""

    CODE_DATA = "code data"
    TECHNICAL = "technical"
    LOG = "log"
    SCREEN_OR_REPORT = "screen or report"
    PROCESS_OR_SYSTEM = "process or system"
    ATTRIBUTE = "attribute"
    BARE_WORD = "bare word"


@dataclass(frozen=True)
class Sign:
    """Words that speak against a name. The pattern is searched for in the folded name."""

    reason: NotData
    pattern: str
    is_sure: bool = True
    """Whether it is enough to question a listed function. Many a "list" is data."""
    is_labelling_rule: bool = False
    """Whether the calibrator weighs it. Saved models depend on exactly what these signs match."""


@dataclass(frozen=True, kw_only=True)
class ActionWords:
    """What verbs and the words beside them say of a transaction. It is matched in folded text."""

    noun_like: frozenset[str] = frozenset()
    """Verbs that are far more often nouns, at the end of a name or the start of a file's."""
    producing: frozenset[str] = frozenset()
    """Verbs that add data, but may as well make an output: "generate"."""
    inspecting: frozenset[str] = frozenset()
    """Verbs that show data, but may as well store a verdict: "review"."""
    reading: frozenset[str] = frozenset()
    """Verbs that show the user nothing when the data is another system's."""
    titles: str = ""
    """In a language without spaces, what makes a noun of the verb before it: 管理员."""
    data_endings: str = ""
    """Closing words that make data of a name that opens with a verb: "search history"."""
    shown: str = ""
    """Closing words for what is shown and not entered: "change history"."""
    fragments: str = ""
    """Signs of a sort order, a tab or a step of another transaction."""
    denials: str = ""
    """What stands just before a verb that must not happen."""
    purposes: str = ""
    """What opens a clause that says why something is wanted, and so asks for nothing."""
    uncounted: str = ""
    """Verbs that the rules of counting make no transaction of: "log out", "sort"."""


class TransactionWords(NamedTuple):
    """The words, as written, that a transaction's name is made from."""

    verb: str
    data: str = ""
    between: str = ""
    after: str = ""
    """The rest of the sentence."""
    data_first: bool = False


@dataclass(frozen=True, kw_only=True)
class FieldCues:
    """How a requirement lists the fields of the data that it has just named."""

    openings: str = ""
    """What leads from the name to the list: "consists of"."""
    weak_openings: str = ""
    """Openings that as often bring examples or an aside: "with"."""
    in_brackets: str = ""
    """What may come first in a list between brackets."""
    separators: str = ""
    ends: str = ""
    articles: str = ""
    prose: str = ""
    """Signs that an item is a clause, and so no field."""
    stamps: str = ""
    """Closing words that make a field of an item that opens with a verb: "update time"."""


@dataclass(frozen=True, kw_only=True)
class OwnerCues:
    """How a text says that data belongs to another system. It is matched in folded text."""

    before: str = ""
    """Searched for in the clause before the name. Its last group to match is the owner."""
    after: str = ""
    """Matched from the end of the name. Its last group to match is the owner."""
    hints: str = ""
    """Signs that a description of some data speaks of its owner."""


@dataclass(frozen=True, kw_only=True)
class VagueWords:
    """What cannot be counted as it is written. It is matched in folded text."""

    upkeep: str = ""
    """A verb that stands for an unknown number of transactions: "manage"."""
    open_ends: str = ""
    """What leaves a list unfinished: "etc."."""
    undecided: str = ""
    """What puts a requirement off: "to be decided"."""
