from django.db import models
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from annotation.accounts.endpoints import SignedIn
from annotation.counts.document.views import document_context
from annotation.counts.questions.parts import question_parts
from annotation.counts.questions.raising import questions_in
from annotation.counts.questions.services import questions_with_keys
from annotation.counts.reports.citations import places_of
from annotation.projects.access import require_reader
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.web.pages import Context, paged
from annotation.web.revisions import revision_of
from annotation.web.validation import validated
from counting.report.record import Citation


class QuestionTab(models.TextChoices):
    OPEN = "open", _("Open questions")
    SETTLED = "settled", _("Answered or dismissed")


class QuestionListQuery(serializers.Serializer):
    show = serializers.ChoiceField(QuestionTab.values, default=QuestionTab.OPEN.value)


class KeyQuery(serializers.Serializer):
    key = serializers.CharField(max_length=40)


@project_page("counts/questions/page.html")
def questions_page(request: SignedIn, project: Project, document_id: int) -> Context:
    require_reader(request.user, project)
    page = document_context(request, project, document_id)
    show = validated(QuestionListQuery, request.GET)["show"]
    raised = questions_in(project, page["version"], with_blind=page["viewer"].sees_blind_rows)
    shows_open = show == QuestionTab.OPEN
    shown = paged(request, [question for question in raised if question.is_open == shows_open])
    places = places_of({question.passage_id for question in shown.rows})
    listed = []
    for question in shown.rows:
        citation = Citation(question.quotation, **places[question.passage_id])
        listed.append((question, citation.place))
    untouched = [question for question in shown.rows if not question.outcome]
    revisions = [revision_of(question_parts(question)) for question in untouched]
    return page | {
        "show": show,
        "choices": QuestionTab.choices,
        "page": shown,
        "listed": listed,
        "untouched": untouched,
        "untouched_revision": ",".join(revisions),
    }


@project_page("counts/questions/dialog.html")
def question_dialog(request: SignedIn, project: Project) -> Context:
    key = validated(KeyQuery, request.GET)["key"]
    (question,) = questions_with_keys(request.user, project, [key])
    return {"question": question}
