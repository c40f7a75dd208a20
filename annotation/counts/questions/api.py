from collections.abc import Sequence
from typing import Any

from rest_framework import serializers

from annotation.counts.questions import services
from annotation.counts.questions.models import QuestionOutcome
from annotation.counts.questions.parts import question_parts
from annotation.counts.questions.raising import RaisedQuestion
from annotation.projects.access import lock
from annotation.projects.endpoints import ProjectEndpoint
from annotation.web.api import operation
from annotation.web.fields import Revision
from annotation.web.revisions import EditablePart, Parts

MOST_CHOSEN = 500


class QuestionSerializer(serializers.Serializer):
    key = serializers.CharField()
    doubt = serializers.CharField(help_text="upkeep, open-end, undecided, unwritten or unread.")
    text = serializers.CharField()
    quotation = serializers.CharField()
    passage = serializers.IntegerField(source="passage_id")
    function = serializers.IntegerField(source="function_id", allow_null=True)
    outcome = serializers.CharField(help_text="asked, answered, dismissed, or empty.")
    answer = serializers.CharField(source="answer.text", default="")
    revision = Revision(question_parts)


class OutcomeSerializer(serializers.Serializer):
    questions = serializers.ListField(
        child=serializers.CharField(max_length=40), min_length=1, max_length=MOST_CHOSEN
    )
    outcome = serializers.ChoiceField(QuestionOutcome.choices, allow_blank=True)
    text = serializers.CharField(
        max_length=2000, allow_blank=True, default="", help_text="The answer, or a remark."
    )


class Questions(ProjectEndpoint):
    @operation(lists=QuestionSerializer)
    def get(self) -> list[RaisedQuestion]:
        """What the documents say that cannot be counted as it is written, in reading order."""
        return services.list_questions(self.user, self.project)

    def stored(self, questions: Sequence[str] = (), **given: Any) -> Parts:
        lock(self.project)
        parts: dict[str, EditablePart] = {}
        for question in services.questions_with_keys(self.user, self.project, questions):
            parts |= question_parts(question)
        return parts

    @operation(takes=OutcomeSerializer, edits=stored)
    def post(self, **outcome: Any) -> None:
        """Answer or dismiss questions, or put them to the developers as comments."""
        services.settle_questions(expert=self.user, project=self.project, **outcome)
