"""What experts edit in an application's verb lists."""

from collections.abc import Iterable

from annotation.counts.baselines.models import VerbMeaning
from annotation.web.revisions import NOTHING_ELSE, Part, Parts
from counting.verbs import Action


def verb_parts(meanings: Iterable[VerbMeaning]) -> Parts:
    """A verb that has its standard meaning, or none, has no part."""
    parts = {}
    for each in meanings:
        parts[f"verb:{each.verb}"] = Part(each.verb, each.action, Action(each.action).label)
    return parts | NOTHING_ELSE
