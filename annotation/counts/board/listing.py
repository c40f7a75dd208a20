"""Which functions a list shows, and in what order. A verdict or a decision never moves a row."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db import models
from django.db.models import Case, Count, Exists, F, OuterRef, Q, When
from django.utils.translation import gettext_lazy as _

from annotation.review.functions.models import (
    IS_CLAIMED,
    IS_FILE,
    IS_WAITING,
    SET_ASIDE,
    Decision,
    FunctionQuerySet,
)
from annotation.review.functions.queries import ENTRIES
from annotation.review.models import Name
from annotation.review.overview.standings import IS_UNDECIDED
from extraction.text import name_key


class ListSection(models.IntegerChoices):
    """The headings that a list's rows stand under, in their order."""

    FILES = 1, _("Logical files")
    TRANSACTIONS = 2, _("Transactions")
    PERHAPS = 3, _("Less likely")
    SET_ASIDE = 4, _("Set aside")

    @property
    def note(self) -> object:
        if self is ListSection.PERHAPS:
            return _("Not counted unless confirmed. They need no verdict.")
        if self is ListSection.SET_ASIDE:
            return _("Not counted: the documents in scope do not ask for them.")
        return ""


# A lapsed row waits for the expert, so it stays among the others.
IS_SET_ASIDE = Q(support__in=SET_ASIDE) & ~IS_WAITING
SECTION = Case(
    When(IS_SET_ASIDE, then=ListSection.SET_ASIDE.value),
    When(is_perhaps=True, then=ListSection.PERHAPS.value),
    When(IS_FILE, then=ListSection.FILES.value),
    default=ListSection.TRANSACTIONS.value,
)

IS_DRAFTED = ~Q(drafted_name="")
IS_LISTED_AS_ANOTHER_TYPE = Exists(ENTRIES.exclude(kind="").exclude(kind=OuterRef("drafted_kind")))
ONLY_THE_MODEL_HAS = IS_DRAFTED & Q(is_perhaps=False) & ~IS_CLAIMED
ONLY_THE_DEVELOPERS_HAVE = IS_CLAIMED & ~IS_DRAFTED
IS_CLAIMED_OTHERWISE = IS_CLAIMED & (Q(decision=Decision.RENAMED) | Q(IS_LISTED_AS_ANOTHER_TYPE))
SIDES_DIFFER = ONLY_THE_MODEL_HAS | ONLY_THE_DEVELOPERS_HAVE | IS_CLAIMED_OTHERWISE

LIKELIEST_FIRST = F("confidence").desc(nulls_last=True)


class Tab(NamedTuple):
    """A filter that stands above a list. Its `value` is the address's `show`."""

    value: str
    label: object
    condition: Q


ALL = Tab("", _("All"), Q())
FILES = Tab("files", _("Files"), IS_FILE)
TRANSACTIONS = Tab("transactions", _("Transactions"), ~IS_FILE)
WAITING = Tab("waiting", _("To do"), IS_WAITING)
DIFFERING = Tab("differing", _("Sides differ"), SIDES_DIFFER)
UNDECIDED = Tab("waiting", _("To do"), IS_UNDECIDED)
CLAIMED = Tab("accepted", _("On our list"), IS_CLAIMED)
DECLINED = Tab("rejected", _("Rejected"), Q(decision=Decision.REJECTED))


@dataclass(frozen=True)
class Listing:
    """The functions that one person may go through, and the tabs that narrow them."""

    functions: FunctionQuerySet
    tabs: tuple[Tab, ...]
    waiting: Tab
    """The tab of the rows that wait for this person."""

    def ordered(self, *, show: str, q: str, in_reading_order: bool) -> FunctionQuerySet:
        """The functions of the tab `show` that have the words `q`, section by section."""
        tab = next((tab for tab in self.tabs if tab.value == show), ALL)
        functions = self.functions.filter(tab.condition, has_words(q))
        if in_reading_order:
            return functions.order_by(SECTION, "position", "pk")
        return functions.order_by(SECTION, LIKELIEST_FIRST, "position", "pk")

    def sizes(self) -> dict[str, int]:
        """How many rows there are, how many of them wait, and the id of the newest."""
        return self.functions.aggregate(
            total=Count("pk"),
            waiting=Count("pk", filter=self.waiting.condition),
            newest=models.Max("pk", default=0),
        )


def has_words(words: str) -> Q:
    """Matches a function that has the words in any name: its own, the draft's or a developer's."""
    key = name_key(words)
    if not key:
        return Q()
    in_a_files_names = Exists(Name.objects.filter(file=OuterRef("pk"), key__contains=key))
    in_a_sides_name = Q(drafted_name__icontains=words) | Q(decided_name__icontains=words)
    return Q(key__contains=key) | in_a_files_names | in_a_sides_name
