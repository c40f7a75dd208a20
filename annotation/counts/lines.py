"""One function on a project's worksheet."""

from dataclasses import dataclass, replace
from typing import Any

from annotation.counts.models import CountItem
from annotation.documents.models import Requirement
from annotation.review.models import ReviewItem, Verdict
from annotation.review.queries import Passage
from counting.functions import Change, Choice, Function, Kind, Reuse, Wording
from counting.proposals import Mention
from extraction.text import data_stem

CHOICES: dict[str, Any] = {"kind": Kind, "change": Change, "reuse": Reuse}


@dataclass
class Line:
    key: str
    proposed: Function
    """As DEX proposes it or a person listed it, before any expert's edits.

    It may have the baseline's words, so it serves for matching. People are shown `function`.
    """
    mentions: tuple[Mention, ...] = ()
    stored: CountItem | None = None
    item: ReviewItem | None = None
    """Of a DF from the review board, which is where it gets its verdict."""
    hint: Choice | None = None
    """Why it has this type, or what to check before accepting it."""
    fields: tuple[str, ...] = ()
    about: "Line | None" = None
    """Of a transaction: its DF, where that is known."""
    claim: Function | None = None
    verb_kind: Kind | None = None
    """Of a listed transaction: the type that its verb gives, if the list says another."""
    own_wording: Wording | None = None
    """The project's own words for it, if the baseline may have given `proposed` others."""

    @property
    def edits(self) -> dict[str, Any]:
        return self.stored.edits if self.stored else {}

    @property
    def offered(self) -> Function:
        """As it is proposed, in the project's own words."""
        if (own := self.own_wording) is None:
            return self.proposed
        # The same name, but for case or a plural, gives nothing away.
        if data_stem(own.name) == data_stem(self.proposed.name):
            own = replace(own, name=self.proposed.name)
        return self.proposed.reworded(own)

    @property
    def function(self) -> Function:
        """As it is shown and signed. Not everyone who reads it may see the baseline's names."""
        shown = self.edited(self.offered)
        if self.own_wording is None:
            return shown
        known = self.edited(self.proposed).wording
        return shown if known == shown.wording else replace(shown, baseline_wording=known)

    def edited(self, function: Function) -> Function:
        edits = self.edits | {
            name: choice(self.edits[name]) for name, choice in CHOICES.items() if name in self.edits
        }
        if "name" in edits:  # Later projects will propose it under the old name.
            edits["aliases"] = (*function.aliases, function.name)
        return replace(function, **edits) if edits else function

    @property
    def verdict(self) -> str:
        judged = self.item or self.stored
        return judged.verdict if judged else ""

    @property
    def decision(self) -> str:
        return self.stored.decision if self.stored else ""

    @property
    def is_claimed(self) -> bool:
        return bool(self.stored and self.stored.is_claimed)

    @property
    def is_given(self) -> bool:
        """A person named it, so it needs no proposal to stay."""
        return bool(self.stored and (self.stored.is_listed or self.stored.is_added))

    @property
    def is_counted(self) -> bool:
        """An open transaction is in the draft once its DF is, so that the total is near the final
        one.
        """
        if self.verdict or self.item:
            return self.verdict == Verdict.CONFIRMED
        return self.is_given or self.about is None or self.about.is_counted

    @property
    def is_open(self) -> bool:
        """What the baseline has and the project only mentions is worth 0, and needs no verdict."""
        return not self.verdict and self.function.change is not Change.UNCHANGED

    @property
    def row_ids(self) -> list[int]:
        return list(
            dict.fromkeys(
                int(mention.requirement) for mention in self.mentions if mention.requirement
            )
        )


def with_passages(lines: list[Line], at_most: int) -> list[tuple[Line, list[Passage]]]:
    rows = Requirement.objects.in_bulk({pk for line in lines for pk in line.row_ids[:at_most]})

    def passage(line: Line, pk: int) -> Passage:
        return Passage(
            rows[pk], [mention.span for mention in line.mentions if mention.requirement == str(pk)]
        )

    return [
        (line, [passage(line, pk) for pk in line.row_ids[:at_most] if pk in rows]) for line in lines
    ]
