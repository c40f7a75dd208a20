"""What people edit in a draft count."""

from django.utils.translation import gettext as _

from annotation.counts.display import ALL_PLACES
from annotation.counts.draft import NOTES
from annotation.counts.models import CountTerms
from annotation.web.revisions import Part, Parts
from counting.cost import CostParameters
from counting.exact import shown
from counting.factors import FACTORS
from counting.rulesets import rule_set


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
