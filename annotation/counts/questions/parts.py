"""What an expert edits of a question."""

from annotation.counts.questions.models import QuestionOutcome
from annotation.counts.questions.raising import RaisedQuestion
from annotation.web.revisions import EditablePart, Parts


def question_parts(question: RaisedQuestion) -> Parts:
    answer = question.answer
    if answer and answer.outcome:
        wording = str(QuestionOutcome(answer.outcome).label)
        if answer.text:
            wording += f": {answer.text}"
        part = EditablePart(question.text, [answer.outcome, answer.text], wording)
    else:
        part = EditablePart(question.text, None)
    return {f"question:{question.key}": part}
