from typing import Any

from rest_framework import serializers

from annotation.counts.draft import NOTES
from annotation.counts.parts import terms_parts
from annotation.review.functions.serializers import elements
from annotation.web.fields import Revision, texts
from counting.exact import rounded
from counting.factors import FACTORS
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
    dets = elements()
    refs = elements()
    owner = serializers.CharField()


class TotalsSerializer(serializers.Serializer):
    unadjusted = Figure()
    by_kind = serializers.DictField(child=Figure())
    by_change = serializers.DictField(child=Figure())
    adjusted = Figure(allow_null=True, help_text="By the VAF.")
    after_reuse = Figure(allow_null=True)
    hours = Figure(source="estimate.likely.hours", allow_null=True)
    cost = Figure(source="estimate.likely.cost", allow_null=True)


class DraftSerializer(serializers.Serializer):
    rules = serializers.CharField(source="count.rules")
    type = serializers.CharField(source="count.type")
    totals = TotalsSerializer()
    obstacle = serializers.CharField(help_text="Why it cannot be signed yet; empty if it can.")
    baseline = serializers.IntegerField(source="revision")
    fingerprint = serializers.CharField()
    revision = Revision(lambda draft: terms_parts(draft.terms))


class SignatureSerializer(serializers.Serializer):
    baseline = serializers.IntegerField(help_text="As the draft gives it.")
    fingerprint = serializers.CharField(max_length=64, help_text="As the draft gives it.")


class SignedSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    signed_at = serializers.DateTimeField()
    rules = serializers.CharField()
    size = Figure()
    claimed = Figure(
        allow_null=True, help_text="The size of the developers' list, if it had types."
    )
    cost = Figure(allow_null=True)


class SignedInFullSerializer(SignedSerializer):
    signed_by = serializers.CharField()
    notes = serializers.DictField(child=serializers.CharField())
    functions = FunctionSerializer(many=True, source="signed.functions")


class TermsSerializer(serializers.Serializer):
    rules = serializers.ChoiceField(list(RULE_SETS), required=False)
    uses_vaf = serializers.BooleanField(required=False)
    vaf = serializers.ListField(
        child=serializers.IntegerField(), max_length=len(CHARACTERISTICS), required=False
    )

    def get_fields(self) -> dict[str, serializers.Field]:
        factors = {
            factor.key: serializers.CharField(max_length=40, required=False) for factor in FACTORS
        }
        notes = {
            key: serializers.CharField(max_length=4000, allow_blank=True, required=False)
            for key in NOTES
        }
        return super().get_fields() | factors | notes
