from typing import Any

from rest_framework import serializers

from annotation.counts.access import worded_for
from annotation.counts.endpoints import LinesEndpoint
from annotation.counts.lines import Line
from annotation.counts.serializers import CountLineSerializer
from annotation.counts.transactions import services
from annotation.projects.endpoints import ProjectEndpoint
from annotation.projects.requests import request_usage
from annotation.projects.sight import require_sight
from annotation.review.models import REASON_CHOICES, Decision, Verdict
from annotation.web.api import operation
from annotation.web.fields import texts


class TransactionDecisionSerializer(serializers.Serializer):
    keys = texts(min_length=1, max_length=5000)
    decision = serializers.ChoiceField(
        [Decision.ACCEPTED.value, Decision.REJECTED.value], allow_blank=True
    )


class TransactionVerdictSerializer(serializers.Serializer):
    keys = texts(max_length=5000, default=list)
    all_open = serializers.BooleanField(
        default=False, help_text="Instead of keys: every open one in the count."
    )
    verdict = serializers.ChoiceField(
        [Verdict.CONFIRMED.value, Verdict.REJECTED.value], allow_blank=True
    )
    reason = serializers.ChoiceField(REASON_CHOICES, allow_blank=True, default="")
    note = serializers.CharField(max_length=2000, allow_blank=True, default="")


class Transactions(ProjectEndpoint):
    @operation(lists=CountLineSerializer)
    def get(self) -> list[Line]:
        lines = services.list_transactions(self.user, self.project)
        return worded_for(self.user, self.project, lines)

    @operation()
    def post(self) -> None:
        """Look for transactions again, after that job failed or was cancelled."""
        require_sight(self.user, self.project)
        request_usage(self.project)


class TransactionDecisions(LinesEndpoint):
    @operation(takes=TransactionDecisionSerializer, edits=LinesEndpoint.stored_lines)
    def post(self, **decision: Any) -> None:
        """Accept or reject, as a developer. An empty decision takes it back."""
        services.decide_transactions(developer=self.user, project=self.project, **decision)


class TransactionVerdicts(LinesEndpoint):
    @operation(takes=TransactionVerdictSerializer, edits=LinesEndpoint.stored_lines)
    def post(self, keys: list[str], all_open: bool, **verdict: Any) -> None:
        """Confirm or reject, as an expert. An empty verdict takes it back."""
        chosen = None if all_open else keys
        services.judge_transactions(expert=self.user, project=self.project, keys=chosen, **verdict)
