from rest_framework import serializers

from annotation.jobs.serializers import JobSerializer
from annotation.review.models import (
    REASON_CHOICES,
    ClaimSheet,
    Decision,
    Handover,
    ListEntry,
    ReviewItem,
    Verdict,
)
from annotation.review.parts import item_parts
from annotation.web.fields import Id, Revision, Spans
from annotation.web.uploads import FileOrTextSerializer
from extraction.records import MAX_NAME_LENGTH


class ItemSerializer(serializers.ModelSerializer):
    confidence = serializers.FloatField(
        allow_null=True, help_text="The model's highest; null if it has none."
    )
    mentions = serializers.IntegerField(help_text="How many requirements name it.")
    decided_by = serializers.CharField(allow_null=True)
    judged_by = serializers.CharField(allow_null=True)
    revision = Revision(item_parts)

    class Meta:
        model = ReviewItem
        exclude = ["project", "key", "is_searched", "is_shelved"]


class LineSerializer(serializers.Serializer):
    group = serializers.CharField()
    left = ItemSerializer(allow_null=True, help_text="The model's or an expert's name.")
    right = ItemSerializer(allow_null=True, help_text="The developers' name.")


class PassageSerializer(serializers.Serializer):
    requirement = serializers.IntegerField(source="requirement.pk")
    text = serializers.CharField(source="requirement.text")
    spans = Spans()


class EntrySerializer(serializers.ModelSerializer):
    class Meta:
        model = ListEntry
        fields = ["id", "name", "kind", "requirement", "handover"]


class NewEntriesSerializer(FileOrTextSerializer):
    requirement = Id(required=False)


class ClaimSheetSerializer(serializers.ModelSerializer):
    class Meta:
        model = ClaimSheet
        fields = ["id", "name", "rules", "warnings"]


class HandoverSerializer(serializers.ModelSerializer):
    job = JobSerializer(allow_null=True, help_text="In a large project, this fills the board.")

    class Meta:
        model = Handover
        fields = ["id", "at", "is_blind", "job"]


class NameSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)


class ChoiceOfItemsSerializer(serializers.Serializer):
    items = serializers.ListField(child=Id(), min_length=1, max_length=5000)
    name = serializers.CharField(
        max_length=MAX_NAME_LENGTH, allow_blank=True, default="", help_text="The right name."
    )


class DecisionSerializer(ChoiceOfItemsSerializer):
    decision = serializers.ChoiceField(Decision.choices, allow_blank=True)


class VerdictSerializer(ChoiceOfItemsSerializer):
    verdict = serializers.ChoiceField(Verdict.choices, allow_blank=True)
    reason = serializers.ChoiceField(REASON_CHOICES, allow_blank=True, default="")
    note = serializers.CharField(max_length=2000, allow_blank=True, default="")
