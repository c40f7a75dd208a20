"""The IFPUG Counting Practices Manual 4.3.1."""

from counting.rulesets.base import RuleSet, weights
from extraction.messages import gettext_noop

DETAILED = RuleSet(
    "ifpug-4.3.1@1",
    gettext_noop("IFPUG 4.3.1 detailed"),
    weights(ILF="7/10/15", EIF="5/7/10", EI="3/4/6", EO="4/5/7", EQ="3/4/6"),
    takes_vaf=True,
    standard=gettext_noop("IFPUG Counting Practices Manual 4.3.1"),
)
