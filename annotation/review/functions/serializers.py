from typing import Any

from rest_framework import serializers

from annotation.review.functions.merging import Relation
from annotation.review.functions.models import REASON_CHOICES, Decision, Step, Verdict
from annotation.review.functions.parts import function_parts, place_parts
from annotation.review.models import NameRole
from annotation.web.fields import Id, Revision, texts
from counting.functions import Change, Complexity, Kind, Reuse
from extraction.records import MAX_NAME_LENGTH, MAX_TEXT_LENGTH

MOST_CHOSEN = 5000
# More in one step would keep the write lock for over half a second.
MOST_EDITED = 1000
MOST_PASTED = 500
MOST_MERGED = 100
MOST_ELEMENTS = 9999
MOST_LISTED = 500
DEEPEST_MODULE = 10
LONGEST_REMARK = 2000
LONGEST_OWNER = 200
LONGEST_FUNCTION_NAME = 2 * MAX_NAME_LENGTH


def ids(most: int = MOST_CHOSEN, **options: Any) -> serializers.ListField:
    """A field for a list of at most `most` ids."""
    return serializers.ListField(child=Id(), max_length=most, **options)


def names(most: int, **options: Any) -> serializers.ListField:
    """A field for a list of at most `most` names."""
    child = serializers.CharField(max_length=MAX_NAME_LENGTH)
    return serializers.ListField(child=child, max_length=most, **options)


def element_count() -> serializers.IntegerField:
    """A field for a number of DETs, RETs or FTRs."""
    return serializers.IntegerField(
        min_value=0, max_value=MOST_ELEMENTS, allow_null=True, required=False
    )


def choice(values: Any, **options: Any) -> serializers.ChoiceField:
    """A field for one of the members of an enum."""
    return serializers.ChoiceField([member.value for member in values], **options)


def remark(longest: int = LONGEST_REMARK, **options: Any) -> serializers.CharField:
    """A field for free text, which may be empty."""
    return serializers.CharField(max_length=longest, allow_blank=True, **options)


class FileNameSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    text = serializers.CharField()
    role = serializers.CharField()
    revision = Revision(place_parts)


class UseSerializer(serializers.Serializer):
    file = Id()
    writes = serializers.BooleanField(default=False)


class StoredUseSerializer(serializers.Serializer):
    file = serializers.IntegerField(source="file_id")
    writes = serializers.BooleanField()


class EvidenceSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    passage = serializers.IntegerField(source="passage_id", allow_null=True)
    requirement = serializers.IntegerField(source="passage.requirement_id", allow_null=True)
    text = serializers.CharField()
    start = serializers.IntegerField(allow_null=True)
    is_attached = serializers.BooleanField()


class OwnColumnsSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    kind = serializers.CharField()
    description = serializers.CharField()
    modules = texts()
    change = serializers.CharField()
    reuse = serializers.CharField()
    complexity = serializers.CharField()
    dets = serializers.IntegerField(allow_null=True)
    refs = serializers.IntegerField(allow_null=True)
    owner = serializers.CharField()
    remarks = serializers.CharField()
    origin = serializers.CharField()
    confidence = serializers.FloatField(allow_null=True)
    is_perhaps = serializers.BooleanField()
    is_counted = serializers.BooleanField()
    is_waiting = serializers.BooleanField(help_text="It needs a verdict before signing.")
    support = serializers.CharField(help_text="present, out-of-scope, lost, or empty.")
    is_listed = serializers.BooleanField()
    decision = serializers.CharField()
    decided_name = serializers.CharField()
    verdict = serializers.CharField()
    reason = serializers.CharField()
    note = serializers.CharField()
    target = serializers.IntegerField(source="target_id", allow_null=True)
    baseline = serializers.IntegerField(
        source="baseline_id", allow_null=True, help_text="The baseline's function that it is."
    )


class StoredFunctionSerializer(serializers.Serializer):
    """Writes a function's `Details` as one flat object."""

    names = FileNameSerializer(many=True)
    uses = StoredUseSerializer(many=True)
    evidence = EvidenceSerializer(many=True)
    revision = Revision(function_parts)

    def get_fields(self) -> dict[str, serializers.Field]:
        # A serializer's own `fields` cannot be declared.
        columns = OwnColumnsSerializer().get_fields() | {"fields": texts()}
        for name, column in columns.items():
            column.source = f"function.{column.source or name}"
        return columns | super().get_fields()


class StepSerializer(serializers.ModelSerializer):
    functions = serializers.ListField(
        child=serializers.IntegerField(), source="function_ids", help_text="Changed or made."
    )

    class Meta:
        model = Step
        fields = ["id", "action", "subject", "functions"]


class FunctionQuery(serializers.Serializer):
    show = serializers.ChoiceField(["all", "counted", "waiting"], default="all")


class AnswerSerializer(serializers.Serializer):
    anyway = serializers.BooleanField(
        default=False,
        help_text="Says yes to the question that a 409 with the code `question` asks.",
    )


class ChosenSerializer(serializers.Serializer):
    functions = ids(min_length=1)


class FunctionVerdictSerializer(AnswerSerializer):
    functions = ids(default=list)
    all_open = serializers.ChoiceField(
        ["files", "transactions", "all"],
        required=False,
        help_text="Instead of `functions`: every open one that is counted.",
    )
    verdict = choice([Verdict.CONFIRMED, Verdict.REJECTED], allow_blank=True)
    reason = serializers.ChoiceField(REASON_CHOICES, allow_blank=True, default="")
    note = remark(default="")


class FunctionDecisionSerializer(ChosenSerializer):
    decision = serializers.ChoiceField(Decision.choices, allow_blank=True)
    name = remark(MAX_NAME_LENGTH, default="")


class ProposalSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    kind = choice(Kind, default=Kind.ILF.value)


class MergeSerializer(AnswerSerializer):
    functions = ids(MOST_MERGED, min_length=1)
    into = Id()
    relation = serializers.ChoiceField(Relation.choices, default=Relation.SAME.value)
    note = remark(default="")


class ChangesSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=LONGEST_FUNCTION_NAME, required=False)
    kind = choice(Kind, required=False)
    description = remark(required=False)
    modules = names(DEEPEST_MODULE, required=False)
    change = choice(Change, required=False)
    reuse = choice(Reuse, required=False)
    complexity = choice(Complexity, allow_blank=True, required=False)
    dets = element_count()
    refs = element_count()
    subgroups = names(MOST_LISTED, required=False)
    uses = serializers.ListField(child=UseSerializer(), max_length=MOST_LISTED, required=False)
    owner = remark(LONGEST_OWNER, required=False)
    remarks = remark(required=False)

    def get_fields(self) -> dict[str, serializers.Field]:
        return super().get_fields() | {"fields": names(MOST_LISTED, required=False)}


class EditedSerializer(serializers.Serializer):
    functions = ids(MOST_EDITED, min_length=1)


class EditSerializer(EditedSerializer, ChangesSerializer):
    pass


class NamedSerializer(ChangesSerializer):
    name = serializers.CharField(max_length=LONGEST_FUNCTION_NAME)


class CitationSerializer(serializers.Serializer):
    passage = Id()
    start = serializers.IntegerField(min_value=0, max_value=MAX_TEXT_LENGTH, required=False)
    end = serializers.IntegerField(min_value=0, max_value=MAX_TEXT_LENGTH, required=False)


class AdditionSerializer(AnswerSerializer, NamedSerializer, CitationSerializer):
    kind = choice(Kind)
    passage = Id(required=False, help_text="Its evidence, whose section is a transaction's module.")


class PastedRowSerializer(ChangesSerializer):
    function = Id(required=False, allow_null=True)


class PasteSerializer(AnswerSerializer):
    rows = serializers.ListField(child=PastedRowSerializer(), min_length=1, max_length=MOST_PASTED)


class SplitSerializer(AnswerSerializer):
    function = Id()
    parts = serializers.ListField(child=NamedSerializer(), max_length=MOST_MERGED)


class ModuleMoveSerializer(serializers.Serializer):
    module = names(DEEPEST_MODULE, min_length=1)
    to = names(DEEPEST_MODULE)


class NameMoveSerializer(AnswerSerializer):
    names = ids(MOST_MERGED, default=list)
    text = remark(MAX_NAME_LENGTH, default="")
    to = Id(allow_null=True, default=None, help_text="With none, each becomes a file of its own.")
    role = choice([role for role in NameRole if role != NameRole.NAME], default="alias")
