"""The rule sets.

A new one is a module in this folder and a line below, after its earlier versions.
"""

from pkgutil import resolve_name

from counting.rulesets.base import RuleSet
from extraction.messages import InputError
from extraction.messages import gettext as _

_NAMES = [
    "ifpug:DETAILED",
    "nesma:INDICATIVE",
    "nesma:ESTIMATED",
    "china:ESTIMATED",
    "sfp:SIMPLE",
]
_RULE_SETS: list[RuleSet] = [resolve_name(f"{__name__}.{name}") for name in _NAMES]
RULE_SETS = {rules.id: rules for rules in _RULE_SETS}


def rule_set(id: str) -> RuleSet:
    """Finds a rule set by its id. Without the @version, it is the latest."""
    wanted = id.strip().lower()
    for rules in reversed(RULE_SETS.values()):
        unversioned_id = rules.id.partition("@")[0]
        if wanted in (rules.id, unversioned_id):
            return rules
    message = _("There is no rule set “%(id)s”. Choose one of: %(known)s.")
    raise InputError(message % {"id": id, "known": ", ".join(RULE_SETS)})
