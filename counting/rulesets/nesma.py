"""NESMA's two early counts."""

from counting.rulesets.base import RuleSet, weights
from extraction.messages import gettext_noop

# The weights of the data functions already cover their transactions.
INDICATIVE = RuleSet(
    "nesma-indicative@1",
    gettext_noop("NESMA indicative"),
    weights(ILF="35", EIF="15", EI="0", EO="0", EQ="0"),
    takes_cost=True,
)

ESTIMATED = RuleSet(
    "nesma-estimated@1",
    gettext_noop("NESMA estimated"),
    weights(ILF="7", EIF="5", EI="4", EO="5", EQ="4"),
)
