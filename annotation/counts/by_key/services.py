from django.db import transaction

from annotation.accounts.models import User
from annotation.projects.models import Project
from annotation.review.functions import editing, judging
from annotation.review.functions.models import Origin, Verdict
from annotation.review.functions.steps import functions_with_ids
from counting.checks import Reason


@transaction.atomic
def reset_or_remove(expert: User, project: Project, function_id: int) -> None:
    """Takes back an expert's edits, or takes a function that an expert added out of the count."""
    editing.reset(expert, project, functions=[function_id])
    (function,) = functions_with_ids(project, [function_id])
    if function.origin == Origin.EXPERT and not function.drafted_name:
        judging.judge(
            expert,
            project,
            functions=[function_id],
            verdict=Verdict.REJECTED,
            reason=Reason.NO_EVIDENCE,
        )
