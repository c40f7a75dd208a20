"""Which functions a list shows, and in what order. A verdict or a decision never moves a row."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db import models
from django.db.models import Case, Count, Exists, F, OuterRef, Q, When
from django.utils.translation import gettext_lazy as _

from annotation.review.functions.models import (
    IS_FILE,
    SET_ASIDE,
    Decision,
    Function,
    FunctionQuerySet,
)
from annotation.review.models import Name
from annotation.review.overview.standings import ENTRIES, IS_UNDECIDED, IS_WAITING
from annotation.web.paging import PAGE_SIZE
from extraction.text import name_key


class Section(models.IntegerChoices):
    FILES = 1, _("Logical files")
    TRANSACTIONS = 2, _("Transactions")
    PERHAPS = 3, _("Less likely")
    SET_ASIDE = 4, _("Set aside")


# A lapsed row waits for the expert, so it stays among the others.
IS_SET_ASIDE = Q(support__in=SET_ASIDE) & ~IS_WAITING
SECTION = Case(
    When(IS_SET_ASIDE, then=Section.SET_ASIDE.value),
    When(is_perhaps=True, then=Section.PERHAPS.value),
    When(IS_FILE, then=Section.FILES.value),
    default=Section.TRANSACTIONS.value,
)

IS_THE_MODELS = ~Q(drafted_name="") & Q(is_perhaps=False)
IS_CLAIMED = Q(decision__in=[Decision.ACCEPTED, Decision.RENAMED]) | Q(decision="", is_listed=True)
HAS_ANOTHER_TYPE = Exists(ENTRIES.exclude(kind="").exclude(kind=OuterRef("drafted_kind")))
SIDES_DIFFER = (IS_THE_MODELS & ~IS_CLAIMED) | (
    IS_CLAIMED & (Q(drafted_name="") | Q(decision=Decision.RENAMED) | Q(HAS_ANOTHER_TYPE))
)


class Tab(NamedTuple):
    """A part of a list."""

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
    """The functions that one person may go through, and the parts that they can choose from."""

    functions: FunctionQuerySet
    tabs: tuple[Tab, ...]
    waiting: Tab

    def rows(self, *, show: str, q: str, in_reading_order: bool) -> FunctionQuerySet:
        tab = next((tab for tab in self.tabs if tab.value == show), ALL)
        order = ["position", "pk"]
        likeliest = [] if in_reading_order else [F("confidence").desc(nulls_last=True)]
        chosen = self.functions.filter(tab.condition, has_words(q))
        return chosen.order_by(SECTION, *likeliest, *order)

    def read(self, ids: list[int]) -> list[Function]:
        """These functions in this order, each with its `section` and whether it `waits`."""
        waits = Case(When(self.waiting.condition, then=True), default=False)
        found = self.functions.annotate(section=SECTION, waits=waits).in_bulk(ids)
        return [found[pk] for pk in ids if pk in found]

    def sizes(self) -> dict[str, int]:
        """How many rows there are, how many of them wait, and the id of the newest."""
        return self.functions.aggregate(
            total=Count("pk"),
            waiting=Count("pk", filter=self.waiting.condition),
            newest=models.Max("pk", default=0),
        )


def has_words(words: str) -> Q:
    """In any of its names, on either side."""
    key = name_key(words)
    if not key:
        return Q()
    is_called = Exists(Name.objects.filter(file=OuterRef("pk"), key__contains=key))
    is_a_sides = Q(drafted_name__icontains=words) | Q(decided_name__icontains=words)
    return Q(key__contains=key) | is_called | is_a_sides


def offset_of(rows: FunctionQuerySet, function_id: int) -> int:
    """Where the page with this function begins. Without it, that is the first page."""
    ids = list(rows.values_list("pk", flat=True))
    at = ids.index(function_id) if function_id in ids else 0
    return at - at % PAGE_SIZE
