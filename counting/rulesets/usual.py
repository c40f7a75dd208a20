"""The rule set that a count starts on, until someone chooses one."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from counting.rulesets import china, nesma
from counting.rulesets.base import RuleSet
from extraction.text import detect_language

ENOUGH_TEXTS = 1000
"""So many requirements, or names of functions, tell a count's language."""


def usual_rules(texts: Iterable[str]) -> RuleSet:
    """Gives the estimated count that analysts of these texts' language expect.

    That is the Chinese one if half the texts or more are Chinese, and otherwise NESMA's.
    """
    languages = Counter(map(detect_language, islice(texts, ENOUGH_TEXTS)))
    is_chinese = 0 < languages.total() <= 2 * languages["zh"]
    return china.ESTIMATED if is_chinese else nesma.ESTIMATED
