from typing import Any

from django.urls import reverse
from rest_framework import serializers

from annotation.counts.findings.advice import Flag
from annotation.counts.findings.checking import count_findings
from annotation.counts.findings.services import keep_despite_rule
from annotation.counts.serializers import Figure
from annotation.projects.endpoints import ProjectEndpoint
from annotation.review.functions.models import Step
from annotation.review.functions.serializers import ChosenSerializer, StepSerializer, choice
from annotation.web.api import operation
from counting.checks import Rule


class FindingSerializer(serializers.Serializer):
    function = serializers.IntegerField(source="function.pk")
    rule = serializers.CharField()
    message = serializers.CharField()
    advice = serializers.CharField(source="advice.label", allow_null=True)
    effect = Figure(source="advice.effect", allow_null=True, help_text="Of taking the advice.")
    url = serializers.SerializerMethodField(help_text="Post `body` here to take the advice.")
    body = serializers.SerializerMethodField()

    def get_url(self, flag: Flag) -> str | None:
        if flag.advice is None:
            return None
        return reverse(flag.advice.route, args=[flag.function.project_id])

    def get_body(self, flag: Flag) -> dict[str, Any] | None:
        if flag.advice is None:
            return None
        return {"functions": [flag.function.pk], **flag.advice.body}


class KeepSerializer(ChosenSerializer):
    rule = choice(Rule)


class Findings(ProjectEndpoint):
    @operation(lists=FindingSerializer)
    def get(self) -> list[Flag]:
        """What the counting rules say about the count as it stands."""
        return count_findings(self.user, self.project)


class Keeps(ProjectEndpoint):
    @operation(takes=KeepSerializer, gives=StepSerializer)
    def post(self, **kept: Any) -> Step | None:
        """Keep functions as they are, in spite of a rule. This confirms those that are open."""
        return keep_despite_rule(self.user, self.project, **kept)
