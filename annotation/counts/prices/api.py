from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from annotation.accounts.endpoints import Endpoint
from annotation.counts.prices import services
from annotation.counts.prices.models import PriceProfile
from annotation.counts.prices.parts import profile_parts
from annotation.web.api import operation
from annotation.web.fields import Revision
from annotation.web.revisions import Parts
from counting.factors import FACTORS


class FactorsSerializer(serializers.Serializer):
    """Takes any cost factor by its key, as a number or as text such as "1/3"."""

    def get_fields(self) -> dict[str, serializers.Field]:
        factors = {
            factor.key: serializers.CharField(max_length=40, required=False) for factor in FACTORS
        }
        return super().get_fields() | factors


class NewProfileSerializer(FactorsSerializer):
    name = serializers.CharField(max_length=100)
    date = serializers.DateField()
    currency = serializers.CharField(max_length=20)


class PriceProfileSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    date = serializers.DateField()
    currency = serializers.CharField()
    factors = serializers.DictField(child=serializers.CharField())
    revision = Revision(profile_parts)


class Profiles(Endpoint):
    @operation(lists=PriceProfileSerializer)
    def get(self) -> QuerySet[PriceProfile]:
        return services.profiles_for(self.user)

    @operation(takes=NewProfileSerializer, gives=PriceProfileSerializer, status=201)
    def post(self, **given: Any) -> PriceProfile:
        """Add a price profile: a `point_price`, or a `productivity` and a `monthly_rate`."""
        return services.add_profile(lead=self.user, **given)


class OneProfile(Endpoint):
    def stored(self, **given: Any) -> Parts:
        return profile_parts(services.locked_profile(self.user, self.kwargs["profile_id"]))

    @operation(takes=NewProfileSerializer, gives=PriceProfileSerializer, edits=stored)
    def patch(self, **given: Any) -> PriceProfile:
        """Correct it. Counts that chose it keep the figures that they took."""
        profile_id = self.kwargs["profile_id"]
        return services.change_profile(lead=self.user, profile_id=profile_id, **given)

    @operation()
    def delete(self) -> None:
        """Stop offering it. Counts that chose it keep the figures that they took."""
        services.remove_profile(lead=self.user, profile_id=self.kwargs["profile_id"])
