"""Adds, changes and offers price profiles."""

from collections.abc import Mapping
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.access import require_lead
from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.counts.prices.models import PriceProfile
from annotation.errors import Forbidden, Refused
from annotation.projects.models import Role
from counting.cost import CostParameters
from counting.factors import FACTORS
from counting.prices import PRESETS, own_prices, profile_name, written_factors


def profiles_for(user: User) -> QuerySet[PriceProfile]:
    if not user.is_lead and not user.memberships.filter(role=Role.EXPERT).exists():
        raise Forbidden(_("Only experts can see the price profiles."))
    return PriceProfile.objects.all()


def offered_prices() -> dict[str, CostParameters]:
    """Gives what a count can choose, by the key that chooses it."""
    offered = {str(profile.pk): profile.prices for profile in PriceProfile.objects.all()}
    return offered | PRESETS


def factors_in(given: Mapping[str, Any]) -> dict[str, str]:
    """Picks the cost factors out of what a request gives."""
    return {factor.key: given[factor.key] for factor in FACTORS if factor.key in given}


def locked_profile(lead: User, profile_id: int) -> PriceProfile:
    require_lead(lead)
    return get_object_or_404(PriceProfile.objects.select_for_update(), pk=profile_id)


@transaction.atomic
def add_profile(*, lead: User, **given: Any) -> PriceProfile:
    """Adds a profile with the given name, date and currency, and cost factors by their keys."""
    require_lead(lead)
    return _save(lead, PriceProfile(factors={}), given)


@transaction.atomic
def change_profile(*, lead: User, profile_id: int, **given: Any) -> PriceProfile:
    return _save(lead, locked_profile(lead, profile_id), given)


@transaction.atomic
def remove_profile(*, lead: User, profile_id: int) -> None:
    profile = locked_profile(lead, profile_id)
    record(Action.REMOVE_PRICES, by=lead, subject=profile_name(profile.prices))
    profile.delete()


def _save(lead: User, profile: PriceProfile, given: dict[str, Any]) -> PriceProfile:
    factors = factors_in(given)
    profile.factors = written_factors(own_prices(profile.factors | factors))
    for field in given.keys() - factors.keys():
        setattr(profile, field, given[field])
    try:
        with transaction.atomic():
            profile.save()
    except IntegrityError as error:
        raise Refused(_("There is already a price profile with this name and date.")) from error
    record(Action.PRICES, by=lead, subject=profile_name(profile.prices))
    return profile
