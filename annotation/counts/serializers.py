from typing import Any

from rest_framework import serializers

from annotation.counts.parts import terms_parts
from annotation.counts.prices.api import FactorsSerializer
from annotation.review.functions.serializers import element_count
from annotation.web.fields import Revision, texts
from counting.cost import CostParameters
from counting.exact import rounded
from counting.prices import profile_name, with_preset_name
from counting.report.record import NOTES
from counting.rulesets import RULE_SETS
from counting.vaf import CHARACTERISTICS


class Figure(serializers.FloatField):
    """An exact fraction, rounded half up to two places."""

    def to_representation(self, value: Any) -> Any:
        return float(rounded(value))


class FunctionSerializer(serializers.Serializer):
    name = serializers.CharField()
    kind = serializers.CharField()
    aliases = texts()
    change = serializers.CharField()
    reuse = serializers.CharField()
    dets = element_count()
    refs = element_count()
    owner = serializers.CharField()


class TotalsSerializer(serializers.Serializer):
    unadjusted = Figure()
    by_kind = serializers.DictField(child=Figure())
    by_change = serializers.DictField(child=Figure())
    adjusted = Figure(allow_null=True, help_text="By the VAF.")
    after_reuse = Figure(allow_null=True)
    hours = Figure(source="estimate.likely.hours", allow_null=True)
    cost = Figure(source="estimate.likely.cost", allow_null=True)


class PricesSerializer(serializers.Serializer):
    profile = serializers.SerializerMethodField()
    currency = serializers.SerializerMethodField(help_text="Empty if nobody has named it.")

    def get_profile(self, prices: CostParameters) -> str:
        return profile_name(prices)

    def get_currency(self, prices: CostParameters) -> str:
        return with_preset_name(prices).currency


class DraftSerializer(serializers.Serializer):
    rules = serializers.CharField(source="count.rules")
    type = serializers.CharField(source="count.type")
    totals = TotalsSerializer()
    prices = PricesSerializer(source="count.cost", allow_null=True)
    obstacle = serializers.CharField(help_text="Why it cannot be signed yet; empty if it can.")
    baseline = serializers.IntegerField(source="revision")
    fingerprint = serializers.CharField()
    revision = Revision(lambda draft: terms_parts(draft.terms))


class NotesSerializer(serializers.Serializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        notes = {
            key: serializers.CharField(max_length=4000, allow_blank=True, required=False)
            for key in NOTES
        }
        return super().get_fields() | notes


class SignatureSerializer(NotesSerializer):
    baseline = serializers.IntegerField(help_text="As the draft gives it.")
    fingerprint = serializers.CharField(max_length=64, help_text="As the draft gives it.")
    analyst = serializers.CharField(
        max_length=150,
        required=False,
        help_text="Your name for the report. By default your full name, or else your username.",
    )
    project_name = serializers.CharField(
        max_length=200, required=False, help_text="Renames the project as you sign."
    )
    application_name = serializers.CharField(
        max_length=200, required=False, help_text="Renames the application as you sign."
    )


class SignedSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    signed_at = serializers.DateTimeField()
    rules = serializers.CharField()
    size = Figure()
    claimed = Figure(
        allow_null=True, help_text="The size of the developers' list, if it had types."
    )
    cost = Figure(allow_null=True)
    currency = serializers.CharField()


class SignedInFullSerializer(SignedSerializer):
    signed_by = serializers.CharField()
    prices = PricesSerializer(source="signed.cost", allow_null=True)
    notes = serializers.DictField(child=serializers.CharField())
    functions = FunctionSerializer(many=True, source="signed.functions")


class TermsSerializer(NotesSerializer, FactorsSerializer):
    rules = serializers.ChoiceField(list(RULE_SETS), required=False)
    prices = serializers.CharField(
        max_length=20,
        allow_blank=True,
        required=False,
        help_text="A price profile's id, `beijing` for the preset, or empty for no price.",
    )
    uses_vaf = serializers.BooleanField(required=False)
    vaf = serializers.ListField(
        child=serializers.IntegerField(), max_length=len(CHARACTERISTICS), required=False
    )
