"""Simple Function Points, which know only logical files and processes."""

from counting.rulesets.base import RuleSet, weights
from extraction.messages import gettext_noop

SIMPLE = RuleSet(
    "sfp@1",
    gettext_noop("Simple Function Points"),
    weights(ILF="7", EIF="7", EI="4.6", EO="4.6", EQ="4.6"),
)
