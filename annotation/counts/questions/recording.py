"""The questions as a report states them."""

from collections.abc import Iterator

from annotation.counts.questions import raising
from annotation.counts.questions.models import QuestionOutcome
from annotation.counts.reports.citations import places_of
from annotation.projects.models import Project
from counting.report.record import Citation, RecordedQuestion


def recorded_questions(project: Project, *, with_blind: bool) -> Iterator[RecordedQuestion]:
    """Each that is open or answered, at the first place where it arises."""
    first: dict[str, raising.RaisedQuestion] = {}
    for question in raising.questions_of(project, with_blind=with_blind):
        if question.outcome != QuestionOutcome.DISMISSED:
            first.setdefault(question.key, question)
    places = places_of({question.passage_id for question in first.values()})
    for question in first.values():
        answer = question.answer.text if question.answer and not question.is_open else ""
        citation = Citation(question.quotation, **places[question.passage_id])
        yield RecordedQuestion(question.words, citation, question.doubt, answer)
