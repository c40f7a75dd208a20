"""A finding about one function, and the one action that follows its advice."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from annotation.review.functions.merging import Relation
from annotation.review.functions.models import Function, Verdict
from annotation.review.functions.values import as_value
from counting.checks import Reason, Rule
from counting.functions import Change, Kind
from counting.rulesets import RuleSet

RELATIONS = {
    Reason.DUPLICATE: Relation.DUPLICATE,
    Reason.SUBGROUP: Relation.SUBGROUP,
    Reason.ATTRIBUTE: Relation.FIELD,
}


@dataclass(frozen=True)
class Advice:
    """A request to the API, with what it does to the count's unadjusted size."""

    label: str
    route: str
    """The name of its URL."""
    body: dict[str, Any]
    effect: Fraction


@dataclass(frozen=True)
class Flag:
    """What one rule says about one stored function."""

    function: Function
    rule: Rule
    message: str
    advice: Advice | None = None

    @property
    def lacks_evidence(self) -> bool:
        """Whether attaching a passage would settle it."""
        return self.rule is Rule.NO_EVIDENCE


class Adviser:
    """Makes advice, with its effect under one rule set."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules

    def effect_of_removing(self, function: Function) -> Fraction:
        return -self.rules.points(as_value(function))

    def reject(self, function: Function, reason: Reason) -> Advice:
        body = {"verdict": Verdict.REJECTED.value, "reason": reason.value}
        label = _("Reject it: %(reason)s") % {"reason": reason.label}
        return Advice(label, "api:function-verdicts", body, self.effect_of_removing(function))

    def merge(self, function: Function, target: Function, reason: Reason) -> Advice:
        labels = {
            Reason.DUPLICATE: _("Merge it into “%(name)s”"),
            Reason.SUBGROUP: _("Make it a subgroup of “%(name)s”"),
            Reason.ATTRIBUTE: _("Make it a field of “%(name)s”"),
        }
        body = {"into": target.pk, "relation": RELATIONS[reason].value}
        label = labels[reason] % {"name": target.name}
        return Advice(label, "api:function-merges", body, self.effect_of_removing(function))

    def rename(self, name: str) -> Advice:
        label = _("Rename it “%(name)s”") % {"name": name}
        return Advice(label, "api:function-edits", {"name": name}, Fraction(0))

    def retype(self, function: Function, kind: Kind) -> Advice:
        label = _("Make it an %(kind)s") % {"kind": kind.value}
        return self.edit(function, label, kind=kind)

    def mark(self, function: Function, change: Change) -> Advice:
        label = _("Mark it: %(change)s") % {"change": change.label}
        return self.edit(function, label, change=change)

    def edit(self, function: Function, label: str, **changes: Any) -> Advice:
        before = as_value(function)
        after = replace(before, **changes)
        effect = self.rules.points(after) - self.rules.points(before)
        body = {name: choice.value for name, choice in changes.items()}
        return Advice(label, "api:function-edits", body, effect)


def total_effect(flags: list[Flag]) -> Fraction:
    """Gives what taking all the advice would do to the size."""
    return sum((flag.advice.effect for flag in flags if flag.advice), Fraction(0))
