"""All that one report is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from counting.audit import Audit, audit
from counting.counts import Count, Totals, total
from counting.differences import Described
from counting.functions import Change, Function
from counting.grids import is_sized
from counting.report.record import Citation, CountRecord, Grounds
from extraction.messages import gettext as _

MORE_THAN_A_NAME = 6


@dataclass(frozen=True)
class Report:
    count: Count
    record: CountRecord = field(default_factory=CountRecord)
    notes: Mapping[str, str] = field(default_factory=dict)  # by the keys of NOTES
    version: int | None = None  # None until it is signed
    date: str = ""
    differences: Sequence[Described] = ()  # from the version before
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
        """Names the rule set, and never calls a count detailed if some of it is not."""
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
        place = citation.brief_place if is_brief else citation.place
        return f"{citation.document} · {place}" if len(self.record.documents) > 1 else place

    def best_citation(self, position: int) -> Citation | None:
        """Gives the first that says more than the function's name, and is no heading."""
        citations = self.grounds(position).citations
        least = len(self.count.functions[position].name) + MORE_THAN_A_NAME
        for citation in citations:
            if len(citation.quotation) > least and citation.quotation not in citation.section:
                return citation
        return citations[0] if citations else None

    def other_places(self, position: int) -> list[str]:
        """Gives, briefly, where else than in its best citation a function is asked for."""
        best = self.best_citation(position)
        citations = [best, *self.grounds(position).citations] if best else []
        places = dict.fromkeys(self.place(citation, is_brief=True) for citation in citations)
        return list(places)[1:]
