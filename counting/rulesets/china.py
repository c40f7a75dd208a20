"""The estimated count of GB/T 36964 practice, in which every function is average."""

from counting.rulesets.base import RuleSet, weights
from extraction.messages import gettext_noop

ESTIMATED = RuleSet(
    "cn-estimated@1",
    gettext_noop("Chinese estimated"),
    weights(ILF="10", EIF="7", EI="4", EO="5", EQ="4"),
    takes_cost=True,
    standard=gettext_noop("Estimated function points, as in GB/T 36964 practice"),
)
