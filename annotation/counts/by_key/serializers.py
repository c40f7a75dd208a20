from dataclasses import replace
from typing import Any, NamedTuple

from rest_framework import serializers

from annotation.counts.serializers import FunctionSerializer
from annotation.review.functions.models import REASON_CHOICES, Decision, Verdict
from annotation.review.functions.parts import function_parts
from annotation.review.functions.queries import Details
from annotation.review.functions.serializers import (
    MOST_CHOSEN,
    AnswerSerializer,
    ChangesSerializer,
    choice,
    remark,
)
from annotation.review.functions.values import as_value
from annotation.web.fields import Revision, texts
from counting.functions import Change, Function, Kind
from extraction.records import MAX_NAME_LENGTH


class KeyedFunction(NamedTuple):
    """A function as these routes list it."""

    details: Details

    @property
    def function(self) -> Function:
        names = sorted(self.details.aliases, key=lambda name: name.key)
        aliases = tuple(name.text for name in names)
        return replace(as_value(self.details.function), aliases=aliases)

    @property
    def requirement_ids(self) -> list[int]:
        """Those of its evidence, the best first."""
        ids = []
        for evidence in self.details.evidence:
            if evidence.passage and evidence.passage.requirement_id:
                ids.append(evidence.passage.requirement_id)
        return list(dict.fromkeys(ids))


class CountLineSerializer(serializers.Serializer):
    key = serializers.CharField(source="details.function.pk", help_text="Its id, as a string.")
    function = FunctionSerializer()
    decision = serializers.CharField(source="details.function.decision")
    verdict = serializers.CharField(source="details.function.verdict")
    requirements = serializers.ListField(child=serializers.IntegerField(), source="requirement_ids")
    revision = Revision(lambda keyed: function_parts(keyed.details))

    def to_representation(self, instance: Details) -> dict[str, Any]:
        return super().to_representation(KeyedFunction(instance))


class KeySerializer(serializers.Serializer):
    key = serializers.CharField(max_length=1000)


class SizingSerializer(KeySerializer, ChangesSerializer):
    pass


class NewFunctionSerializer(AnswerSerializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    kind = choice(Kind)
    change = choice(Change, allow_blank=True, default="")


class TransactionDecisionSerializer(serializers.Serializer):
    keys = texts(min_length=1, max_length=MOST_CHOSEN)
    decision = choice([Decision.ACCEPTED, Decision.REJECTED], allow_blank=True)


class TransactionVerdictSerializer(AnswerSerializer):
    keys = texts(max_length=MOST_CHOSEN, default=list)
    all_open = serializers.BooleanField(
        default=False, help_text="Instead of keys: every open one in the count."
    )
    verdict = choice([Verdict.CONFIRMED, Verdict.REJECTED], allow_blank=True)
    reason = serializers.ChoiceField(REASON_CHOICES, allow_blank=True, default="")
    note = remark(default="")
