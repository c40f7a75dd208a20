"""All that one report is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from counting.audit import Audit, audit
from counting.counts import Count, Totals, total
from counting.differences import DescribedDifference
from counting.functions import Change, Function
from counting.grids import is_sized
from counting.report.record import Citation, CountRecord, Grounds
from extraction.messages import gettext as _

# A quotation explains a function only if it is longer than its name by more characters than this.
NAME_MARGIN = 6


@dataclass(frozen=True)
class Report:
    """A count with its record and the analyst's notes, and what the chapters derive from them."""

    count: Count
    record: CountRecord = field(default_factory=CountRecord)
    notes: Mapping[str, str] = field(default_factory=dict)  # by the keys of NOTES
    version: int | None = None  # None until it is signed
    date: str = ""
    differences: Sequence[DescribedDifference] = ()  # from the version before
    claimed: Fraction | None = None  # the size of a claim whose lines were not kept

    @property
    def title(self) -> str:
        if self.count.cost:
            return _("Function point count and cost report")
        return _("Function point count report")

    @property
    def version_name(self) -> str:
        if self.version is None:
            return _("A draft, not signed")
        return _("Version %(number)s") % {"number": self.version}

    @cached_property
    def totals(self) -> Totals:
        return total(self.count)

    @cached_property
    def audit(self) -> Audit | None:
        return audit(self.count, self.record.claim) if self.record.claim else None

    @cached_property
    def counted(self) -> list[Function]:
        """The functions that the project adds, changes or deletes."""
        return [row for row in self.count.functions if row.change is not Change.UNCHANGED]

    @cached_property
    def estimated(self) -> list[Function]:
        return [row for row in self.counted if self.is_estimated(row)]

    def is_estimated(self, function: Function) -> bool:
        """Says whether a detailed rule set had to weigh it without its DETs and RETs or FTRs."""
        is_counted = function.change is not Change.UNCHANGED
        return is_counted and self.count.rule_set.uses_complexity and not is_sized(function)

    @property
    def standard(self) -> str:
        """The rule set's name, with how many functions are estimated if a detailed one has any."""
        rules = self.count.rule_set
        name = _(rules.standard or rules.name)
        if not self.estimated:
            return name
        numbers = {"name": name, "some": len(self.estimated), "all": len(self.counted)}
        return _("%(name)s, with %(some)s of %(all)s functions estimated") % numbers

    @property
    def priced_size_name(self) -> str:
        """Names the size that a price applies to, where it is not the unadjusted one."""
        if self.totals.adjusted is not None:
            return _("Adjusted size")
        return _("Size after reuse and change")

    @property
    def is_adjusted(self) -> bool:
        return self.totals.priced != self.totals.unadjusted

    def grounds(self, position: int) -> Grounds:
        return self.record.grounds[position] if self.record.grounds else Grounds()

    def place(self, citation: Citation, *, is_brief: bool = False) -> str:
        """Says where a citation stands. It names the document only if there are several."""
        place = citation.brief_place if is_brief else citation.place
        return f"{citation.document} · {place}" if len(self.record.documents) > 1 else place

    def best_citation(self, position: int) -> Citation | None:
        """Gives a function's first citation that is more than its name or a heading.

        If it has none of those, it gives the first. What a merge brought never displaces the
        function's own.
        """
        citations = self.grounds(position).citations
        name = self.count.functions[position].name
        for citation in citations:
            if citation.came_by_merge != citations[0].came_by_merge:
                break
            says_more = len(citation.quotation) > len(name) + NAME_MARGIN
            is_heading = citation.quotation in citation.section
            if says_more and not is_heading:
                return citation
        return citations[0] if citations else None

    def other_places(self, position: int) -> list[str]:
        """Gives the brief places of a function's citations, other than that of the best one."""
        best = self.best_citation(position)
        if best is None:
            return []
        best_place = self.place(best, is_brief=True)
        citations = self.grounds(position).citations
        places = dict.fromkeys(self.place(citation, is_brief=True) for citation in citations)
        return [place for place in places if place != best_place]
