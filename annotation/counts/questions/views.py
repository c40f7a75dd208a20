from django.db import models
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from annotation.accounts.endpoints import SignedIn
from annotation.counts.document.views import document_context
from annotation.counts.questions.raising import questions_in
from annotation.counts.questions.services import questions_with_keys
from annotation.counts.reports.citations import places_of
from annotation.projects.access import require_reader
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.web.pages import Context, paged
from annotation.web.validation import validated
from counting.report.record import Citation


class Show(models.TextChoices):
    OPEN = "open", _("Open questions")
    SETTLED = "settled", _("Answered or dismissed")


class QuestionListQuery(serializers.Serializer):
    show = serializers.ChoiceField(Show.values, default=Show.OPEN.value)


class KeyQuery(serializers.Serializer):
    key = serializers.CharField(max_length=40)


@project_page("counts/questions/page.html")
def questions_page(request: SignedIn, project: Project, document_id: int) -> Context:
    require_reader(request.user, project)
    page = document_context(request, project, document_id)
    show = validated(QuestionListQuery, request.GET)["show"]
    raised = questions_in(project, page["version"], with_blind=page["viewer"].sees_blind_rows)
    shown = paged(request, [each for each in raised if each.is_open == (show == Show.OPEN)])
    places = places_of({each.passage_id for each in shown.rows})
    return page | {
        "show": show,
        "choices": Show.choices,
        "page": shown,
        "listed": [(each, Citation("", **places[each.passage_id]).place) for each in shown.rows],
        "untouched": [each for each in shown.rows if not each.outcome],
    }


@project_page("counts/questions/dialog.html")
def question_dialog(request: SignedIn, project: Project) -> Context:
    key = validated(KeyQuery, request.GET)["key"]
    return {"question": questions_with_keys(request.user, project, [key])[0]}
