"""The questions as a report states them."""

from collections.abc import Iterator

from annotation.counts.questions.models import QuestionOutcome
from annotation.counts.questions.raising import first_of_each, questions_of
from annotation.counts.reports.citations import places_of
from annotation.projects.models import Project
from counting.report.record import Citation, RecordedQuestion


def recorded_questions(project: Project, *, with_blind: bool) -> Iterator[RecordedQuestion]:
    """Gives each question that is open or answered, at the first place where it arises."""
    raised = first_of_each(questions_of(project, with_blind=with_blind)).values()
    questions = [question for question in raised if question.outcome != QuestionOutcome.DISMISSED]
    places = places_of({question.passage_id for question in questions})
    for question in questions:
        answer = ""
        if question.answer and not question.is_open:
            answer = question.answer.text
        citation = Citation(question.quotation, **places[question.passage_id])
        yield RecordedQuestion(question.words, citation, question.doubt, answer)
