from django.utils import timezone

from annotation.accounts.access import require_lead
from annotation.accounts.endpoints import SignedIn
from annotation.counts.prices.forms import factor_fields, filled_fields
from annotation.counts.prices.models import PriceProfile
from annotation.counts.prices.parts import profile_parts
from annotation.web.pages import Context, page
from annotation.web.revisions import revision_of
from counting.factors import EFFORT_FACTORS, POINT_FACTORS
from counting.prices import BEIJING, NEUTRAL_FACTORS


@page("counts/prices/profiles.html")
def profiles_page(request: SignedIn) -> Context:
    require_lead(request.user)
    profiles = []
    for profile in PriceProfile.objects.all():
        revision = revision_of(profile_parts(profile))
        profiles.append((profile, filled_fields(profile.prices), revision))
    return {
        "profiles": profiles,
        "preset": BEIJING,
        "today": timezone.localdate(),
        "point_fields": factor_fields(POINT_FACTORS, NEUTRAL_FACTORS),
        "effort_fields": factor_fields(EFFORT_FACTORS, NEUTRAL_FACTORS),
    }
