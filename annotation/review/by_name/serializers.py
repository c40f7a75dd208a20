from typing import Any

from rest_framework import serializers

from annotation.review.by_name.items import function_of
from annotation.review.functions.models import REASON_CHOICES, Decision, Function, Verdict
from annotation.review.functions.parts import decision_parts, place_parts, verdict_parts
from annotation.review.functions.serializers import AnswerSerializer, ids, remark
from annotation.review.models import Name, NameRole
from annotation.web.fields import Revision
from annotation.web.revisions import Parts
from counting.checks import Reason
from extraction.records import MAX_NAME_LENGTH
from extraction.text import name_key


def item_parts(name: Name) -> Parts:
    parts = dict(place_parts(name))
    if function := function_of(name):
        parts |= {**verdict_parts(function), **decision_parts(function)}
    return parts


class ReviewColumnsSerializer(serializers.Serializer):
    """The columns that an item takes from the function that it stands for."""

    decision = serializers.CharField()
    decided_by = serializers.CharField(allow_null=True)
    decided_at = serializers.DateTimeField(allow_null=True)
    note = serializers.CharField()
    judged_by = serializers.CharField(allow_null=True)
    judged_at = serializers.DateTimeField(allow_null=True)


class ItemSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.SerializerMethodField()
    function = serializers.IntegerField(source="file_id", allow_null=True, help_text="Its file.")
    role = serializers.CharField(help_text="What it is to that file.")
    confidence = serializers.FloatField(
        allow_null=True, help_text="The model's highest; null if it has none."
    )
    mentions = serializers.IntegerField(
        source="mentioned_in", help_text="How many requirements name it."
    )
    is_listed = serializers.BooleanField()
    is_added = serializers.BooleanField()
    verdict = serializers.CharField()
    reason = serializers.CharField()
    target = serializers.SerializerMethodField(help_text="The item that it belongs to.")
    renamed_to = serializers.IntegerField(source="decided_name_id", allow_null=True)
    revision = Revision(item_parts)

    def get_name(self, name: Name) -> str:
        """A file's own name is spelt as the file is."""
        if name.file and name_key(name.file.name) == name.key:
            return name.file.name
        return name.text

    def get_target(self, name: Any) -> int | None:
        belongs = name.verdict and name.role != NameRole.NAME
        return name.own_name_id if belongs else None

    def get_fields(self) -> dict[str, serializers.Field]:
        columns = ReviewColumnsSerializer().get_fields()
        for name, field in columns.items():
            field.source = f"stands_for.{name}"
        return super().get_fields() | columns

    def to_representation(self, name: Any) -> Any:
        function = function_of(name) or Function()
        name.stands_for = function
        item = super().to_representation(name)
        # A duplicate is only an alias of its file, so its own row has the rejection.
        if function.reason == Reason.DUPLICATE and function.key == name.key:
            item |= {"verdict": function.verdict, "reason": function.reason}
        return item


class LineSerializer(serializers.Serializer):
    group = serializers.CharField()
    left = ItemSerializer(allow_null=True, help_text="The model's or an expert's name.")
    right = ItemSerializer(allow_null=True, help_text="The developers' name.")


class NameSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)


class AddedNameSerializer(NameSerializer, AnswerSerializer):
    pass


class ChoiceOfItemsSerializer(serializers.Serializer):
    items = ids(min_length=1)
    name = remark(MAX_NAME_LENGTH, default="", help_text="The right name.")


class DecisionSerializer(ChoiceOfItemsSerializer):
    decision = serializers.ChoiceField(Decision.choices, allow_blank=True)


class VerdictSerializer(ChoiceOfItemsSerializer, AnswerSerializer):
    verdict = serializers.ChoiceField(Verdict.choices, allow_blank=True)
    reason = serializers.ChoiceField(REASON_CHOICES, allow_blank=True, default="")
    note = remark(default="")
