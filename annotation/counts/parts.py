"""What people edit in a draft count."""

from django.utils.translation import gettext as _

from annotation.counts.models import CountTerms
from annotation.counts.prices.parts import factor_parts
from annotation.web.revisions import EditablePart, Parts
from counting.prices import profile_name
from counting.report.record import NOTES
from counting.rulesets import rule_set


def terms_parts(terms: CountTerms) -> Parts:
    ratings = terms.ratings
    prices = terms.prices
    prices_name = profile_name(prices) if prices else None
    parts = {
        "rules": EditablePart(_("Rule set"), terms.rules, rule_set(terms.rules).label),
        "prices": EditablePart(_("Prices"), terms.profile, prices_name),
        "uses_vaf": EditablePart(_("Value adjustment factor"), bool(terms.vaf)),
        "vaf": EditablePart(_("Ratings"), ratings or None, " ".join(map(str, ratings))),
        **factor_parts(prices),
    }
    for key, label in NOTES.items():
        parts[key] = EditablePart(_(label), terms.notes.get(key, ""))
    return parts
