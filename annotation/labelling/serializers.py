from rest_framework import serializers

from annotation.jobs.serializers import JobSerializer
from annotation.labelling.occurrences import ACTIONS
from annotation.labelling.parts import share_out_parts
from annotation.web.fields import Id, Revision, Spans
from annotation.web.validation import SharedSerializer


class SuggestionSerializer(serializers.Serializer):
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    confidence = serializers.FloatField()


class AnnotationSerializer(SharedSerializer):
    revision = serializers.IntegerField(
        min_value=0, help_text="The one you started from; 0 if there was none."
    )
    spans = Spans()
    dismissed = Spans(default=list)
    done = serializers.BooleanField(default=False, help_text="Only finished requirements train.")
    blind = serializers.BooleanField(default=False, help_text="As the row gave it.")


class SavedAnnotationSerializer(SharedSerializer):
    revision = serializers.IntegerField(source="labels.revision")
    spans = Spans(source="labels.spans")
    dismissed = Spans(source="labels.dismissed")
    done = serializers.BooleanField(source="labels.done")
    tags = serializers.ListField(help_text="`[start, end, BIOES tag]` for each token.")


class RowSerializer(SharedSerializer):
    id = serializers.IntegerField(source="requirement.pk")
    key = serializers.CharField(source="requirement.key")
    module = serializers.CharField(source="requirement.module")
    place = serializers.CharField(source="requirement.place")
    text = serializers.CharField(source="requirement.text")
    language = serializers.CharField(source="requirement.language")
    state = serializers.CharField(source="requirement.state")
    spans = Spans(source="labels.spans")
    suggestions = SuggestionSerializer(many=True, source="offered")


class OpinionSerializer(serializers.Serializer):
    author = serializers.CharField()
    spans = Spans()


class OpenRowSerializer(RowSerializer, SavedAnnotationSerializer):
    suggestions = SuggestionSerializer(
        many=True, help_text="All of them, so that undoing can show one again."
    )
    title = serializers.CharField(source="requirement.title")
    blind = serializers.BooleanField(source="requirement.is_double")
    opinions = OpinionSerializer(many=True)
    comments = serializers.IntegerField()
    text_before = serializers.CharField(allow_null=True)
    text_after = serializers.CharField(allow_null=True)
    previous_text = serializers.CharField(allow_null=True)


class OccurrencesQuery(serializers.Serializer):
    name = serializers.CharField(max_length=200)
    action = serializers.ChoiceField(list(ACTIONS), default="label")


class NewBulkEditSerializer(OccurrencesQuery):
    skip = serializers.ListField(
        child=Id(), default=list, max_length=5000, help_text="Requirements to leave alone."
    )


class BulkEditSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    job = JobSerializer(allow_null=True, help_text="In a large project, this does the work.")


class ChangeSerializer(serializers.Serializer):
    requirement = serializers.IntegerField(source="requirement.pk")
    text = serializers.CharField(source="requirement.text")
    spans = Spans()


class PersonProgressSerializer(serializers.Serializer):
    username = serializers.CharField()
    done = serializers.IntegerField()
    assigned = serializers.IntegerField()
    revision = Revision(lambda person: share_out_parts(person["project"]))


class AgreementSerializer(serializers.Serializer):
    first = serializers.CharField()
    second = serializers.CharField()
    rows = serializers.IntegerField()
    f1 = serializers.FloatField(allow_null=True)
    kappa = serializers.FloatField(allow_null=True)


class UnevenNameSerializer(serializers.Serializer):
    name = serializers.CharField()
    labelled = serializers.IntegerField()
    unlabelled = serializers.IntegerField()


class DoubtSerializer(serializers.Serializer):
    requirement = serializers.IntegerField(source="requirement.pk")
    unseen = serializers.ListField(
        child=serializers.CharField(), help_text="Labels of which the model sees nothing."
    )
    instead = serializers.ListField(
        child=serializers.CharField(), help_text="Unlabelled names that it is sure of."
    )
