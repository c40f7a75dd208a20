"""What an expert edits of a question."""

from annotation.counts.questions.models import QuestionOutcome
from annotation.counts.questions.raising import RaisedQuestion
from annotation.web.revisions import EditablePart, Parts


def question_parts(question: RaisedQuestion) -> Parts:
    answer = question.answer
    if answer is None or not answer.outcome:
        return {f"question:{question.key}": EditablePart(question.text, None)}
    wording = ": ".join(filter(None, [str(QuestionOutcome(answer.outcome).label), answer.text]))
    return {
        f"question:{question.key}": EditablePart(
            question.text, [answer.outcome, answer.text], wording
        )
    }
