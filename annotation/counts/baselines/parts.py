"""What experts edit in an application's verb lists."""

from collections.abc import Iterable

from annotation.counts.baselines.models import VerbMeaning
from annotation.web.revisions import NOTHING_ELSE, EditablePart, Parts
from counting.verbs import VerbAction


def verb_parts(meanings: Iterable[VerbMeaning]) -> Parts:
    """Gives a part for each verb to which the team has given a meaning of its own."""
    parts = {}
    for meaning in meanings:
        label = VerbAction(meaning.action).label
        parts[f"verb:{meaning.verb}"] = EditablePart(meaning.verb, meaning.action, label)
    return parts | NOTHING_ELSE
