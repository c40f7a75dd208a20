"""What people edit in a draft count."""

from django.utils.translation import gettext as _

from annotation.counts.display import ALL_PLACES, FIELD_LABELS, written
from annotation.counts.draft import NOTES
from annotation.counts.lines import CHOICES, Line
from annotation.counts.models import CountItem, CountTerms
from annotation.counts.storing import identity_of
from annotation.review.parts import decision_part, verdict_part
from annotation.web.revisions import Part, Parts
from counting.cost import CostParameters
from counting.exact import shown
from counting.factors import FACTORS
from counting.rulesets import rule_set

EDITABLE = ("name", "kind", "change", "reuse", "dets", "refs", "owner", "remarks")


def terms_parts(terms: CountTerms) -> Parts:
    ratings = terms.vaf or terms.unused_vaf
    parts = {
        "rules": Part(_("Rule set"), terms.rules, rule_set(terms.rules).label),
        "uses_vaf": Part(_("Value adjustment factor"), bool(terms.vaf)),
        "vaf": Part(_("Ratings"), ratings or None, " ".join(map(str, ratings))),
    }
    cost = CostParameters.of(terms.cost)
    for factor in FACTORS:
        parts[factor.key] = Part(factor.label, shown(getattr(cost, factor.key), ALL_PLACES))
    for key, label in NOTES.items():
        parts[key] = Part(label, terms.notes.get(key, ""))
    return parts


def line_parts(line: Line) -> Parts:
    return stored_parts(line.stored or CountItem(**identity_of(line)), EDITABLE)


def stored_parts(row: CountItem, fields: tuple[str, ...]) -> Parts:
    """Parts are named after the function, since a proposal has no row until someone acts on it."""
    name = row.function["name"] if row.function else row.item_key
    parts = {
        f"{name}:verdict": verdict_part(name, row),
        f"{name}:decision": decision_part(name, row),
    }
    for field in fields:
        parts[f"{name}:{field}"] = edit_part(row, field)
    return parts


def edit_part(row: CountItem, field: str) -> Part:
    if field not in row.edits:
        return Part(FIELD_LABELS[field], None)
    value = row.edits[field]
    chosen = CHOICES[field](value) if field in CHOICES else value
    # In a list, since an edit may empty a field, which is not the same as no edit.
    return Part(FIELD_LABELS[field], [value], written(chosen) or "–")
