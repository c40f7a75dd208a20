from annotation.counts.prices.models import PriceProfile
from tests.annotation.permissions.table import EXPERT, LEAD, MANAGER, Route

READERS = EXPERT | MANAGER
PROFILE = {"name": "Frame", "date": "2026-03-01", "currency": "EUR"}


def build(cast, user):
    profile = PriceProfile.objects.create(**PROFILE, factors={"point_price": "400"})
    return {"profile_id": profile.pk}


ROUTES = [
    Route("get", "project-draft-report", READERS),
    Route("get", "project-audit", READERS),
    Route("get", "api:count-audit", READERS),
    Route("get", "api:signed-audit", READERS),
    Route("get", "prices", LEAD),
    Route("get", "api:prices", EXPERT | LEAD | {"outsider"}),
    Route("post", "api:prices", LEAD, PROFILE | {"name": "Other", "point_price": "5"}),
    Route("patch", "api:price-profile", LEAD, {"point_price": "5"}),
    Route("delete", "api:price-profile", LEAD),
]
