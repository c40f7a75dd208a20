"""The rule sets. A new one is a module in this folder and a line below, after its earlier versions."""

from counting.rulesets import china, ifpug, nesma, sfp
from counting.rulesets.base import RuleSet
from extraction.messages import InputError
from extraction.messages import gettext as _

RULE_SETS: dict[str, RuleSet] = {
    rules.id: rules
    for rules in (
        ifpug.DETAILED,
        nesma.INDICATIVE,
        nesma.ESTIMATED,
        china.ESTIMATED,
        sfp.SIMPLE,
    )
}


def rule_set(id: str) -> RuleSet:
    """By its id; without the @version, the latest."""
    wanted = id.strip().lower()
    for rules in reversed(RULE_SETS.values()):
        if wanted in (rules.id, rules.id.partition("@")[0]):
            return rules
    raise InputError(
        _("There is no rule set “%(id)s”. Choose one of: %(known)s.") % {"id": id, "known": ", ".join(RULE_SETS)}
    )
