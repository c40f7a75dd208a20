"""What an expert edits of a question."""

from annotation.counts.questions.models import Outcome
from annotation.counts.questions.raising import Question
from annotation.web.revisions import EditablePart, Parts


def question_parts(question: Question) -> Parts:
    answer = question.answer
    if answer is None or not answer.outcome:
        return {f"question:{question.key}": EditablePart(question.text, None)}
    wording = ": ".join(filter(None, [str(Outcome(answer.outcome).label), answer.text]))
    return {
        f"question:{question.key}": EditablePart(
            question.text, [answer.outcome, answer.text], wording
        )
    }
