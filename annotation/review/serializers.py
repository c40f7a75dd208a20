from rest_framework import serializers

from annotation.jobs.serializers import JobSerializer
from annotation.review.models import ClaimSheet, Handover, ListEntry
from annotation.web.fields import Id, Spans
from annotation.web.sheets import SheetSerializer
from annotation.web.uploads import FileOrTextSerializer


class PassageSerializer(serializers.Serializer):
    requirement = serializers.IntegerField(source="requirement.pk")
    text = serializers.CharField(source="requirement.text")
    spans = Spans()


class EntrySerializer(serializers.ModelSerializer):
    class Meta:
        model = ListEntry
        fields = ["id", "name", "kind", "requirement", "handover", "function"]


class NewEntriesSerializer(FileOrTextSerializer):
    requirement = Id(required=False)


class OwnSheetSerializer(SheetSerializer):
    adds = serializers.BooleanField(
        default=False, help_text="Add to the sheets that you have handed in, and replace none."
    )


class ClaimSheetSerializer(serializers.ModelSerializer):
    class Meta:
        model = ClaimSheet
        fields = ["id", "name", "rules", "warnings"]


class HandoverSerializer(serializers.ModelSerializer):
    job = JobSerializer(allow_null=True, help_text="In a large project, this fills the board.")

    class Meta:
        model = Handover
        fields = ["id", "at", "is_blind", "job"]
