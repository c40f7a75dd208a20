"""What experts edit in an application's verb lists."""

from collections.abc import Iterable

from annotation.counts.baselines.models import VerbMeaning
from annotation.web.revisions import NOTHING_ELSE, EditablePart, Parts
from counting.verbs import VerbAction


def verb_parts(meanings: Iterable[VerbMeaning]) -> Parts:
    """A verb that has its standard meaning, or none, has no part."""
    parts = {}
    for each in meanings:
        parts[f"verb:{each.verb}"] = EditablePart(
            each.verb, each.action, VerbAction(each.action).label
        )
    return parts | NOTHING_ELSE
