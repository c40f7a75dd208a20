"""An expert answers a question, puts it to the developers, or dismisses it."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.counts.questions.models import Answer, QuestionOutcome
from annotation.counts.questions.raising import RaisedQuestion, first_of_each, questions_of
from annotation.errors import Conflict, Refused
from annotation.projects.access import lock, require_reader, require_role
from annotation.projects.comments.services import add_comment
from annotation.projects.models import Project, Role
from annotation.review.functions.queries import sees_blind_rows
from annotation.review.functions.steps import MOST_NAMED_IN_HISTORY

ACTIONS = {
    QuestionOutcome.ASKED.value: Action.ASK,
    QuestionOutcome.ANSWERED.value: Action.ANSWER,
    QuestionOutcome.DISMISSED.value: Action.DISMISS,
    "": Action.REOPEN_QUESTION,
}


def list_questions(
    user: User, project: Project, keys: Collection[str] | None = None
) -> list[RaisedQuestion]:
    require_reader(user, project)
    return questions_of(project, with_blind=sees_blind_rows(user, project), keys=keys)


def questions_with_keys(user: User, project: Project, keys: Sequence[str]) -> list[RaisedQuestion]:
    """Gives these questions. One that arises in several places is given at the first."""
    by_key = first_of_each(list_questions(user, project, set(keys)))
    if any(key not in by_key for key in keys):
        raise Conflict(_("This question no longer arises. Load the page again."))
    return [by_key[key] for key in dict.fromkeys(keys)]


@transaction.atomic
def settle_questions(
    *, expert: User, project: Project, questions: Sequence[str], outcome: str, text: str = ""
) -> None:
    """Gives questions an outcome. `text` is the answer, or a remark.

    An empty `outcome` opens them again, and leaves the answer there to be edited.
    """
    require_role(expert, project, Role.EXPERT)
    lock(project)
    if outcome == QuestionOutcome.ANSWERED and not text:
        raise Refused(_("Write the answer first."))
    chosen = questions_with_keys(expert, project, questions)
    answers = []
    for question in chosen:
        answer_text = question.answer.text if question.answer else ""
        if outcome == QuestionOutcome.ASKED:
            ask_developers(expert, project, question, text)
        elif text:
            answer_text = text
        answers.append(
            Answer(project=project, key=question.key, outcome=outcome, text=answer_text, by=expert)
        )
    Answer.objects.bulk_create(
        answers,
        update_conflicts=True,
        unique_fields=["project", "key"],
        update_fields=["outcome", "text", "by", "at"],
    )
    subject = ", ".join(question.words for question in chosen[:MOST_NAMED_IN_HISTORY])
    after = [text] if text else []
    record(ACTIONS[outcome], by=expert, project=project, subject=subject, after=after)


def ask_developers(expert: User, project: Project, question: RaisedQuestion, remark: str) -> None:
    add_comment(
        by=expert,
        project=project,
        text=f"{question.text}\n{remark}".strip(),
        requirement=question.requirement_id,
        function=question.function_id,
    )
