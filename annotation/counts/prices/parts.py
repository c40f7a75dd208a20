"""What people edit in a price profile, and in a count's copy of one."""

from django.utils.translation import gettext as _

from annotation.counts.prices.models import PriceProfile
from annotation.web.revisions import EditablePart, Parts
from counting.cost import CostParameters
from counting.factors import FACTORS
from counting.prices import written_factors


def factor_parts(prices: CostParameters | None) -> Parts:
    values = written_factors(prices) if prices else {}
    return {factor.key: EditablePart(factor.label, values.get(factor.key)) for factor in FACTORS}


def profile_parts(profile: PriceProfile) -> Parts:
    return {
        "name": EditablePart(_("Name"), profile.name),
        "date": EditablePart(_("Date"), str(profile.date)),
        "currency": EditablePart(_("Currency"), profile.currency),
        **factor_parts(profile.prices),
    }
