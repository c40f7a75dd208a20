from collections.abc import Sequence

from annotation.accounts.events import Action
from annotation.projects.models import Role
from annotation.review.functions.journal import Journal
from annotation.review.functions.judging import confirm_if_open
from annotation.review.functions.steps import chosen_functions, undoable


@undoable(Action.KEEP, Role.EXPERT)
def keep_despite_rule(journal: Journal, *, functions: Sequence[int], rule: str) -> None:
    """Confirms the functions as they are, so that this rule flags them no more."""
    chosen = chosen_functions(journal, functions)
    for function in chosen:
        journal.update([function], kept_despite=sorted({*function.kept_despite, rule}))
    confirm_if_open(journal, chosen)
