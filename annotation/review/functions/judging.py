"""An expert's verdict on functions: confirmed, rejected, or none."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.errors import Question, Refused
from annotation.projects.models import Role
from annotation.review.functions.journal import Journal
from annotation.review.functions.models import IS_OPEN, SET_ASIDE, Function, Support, Verdict
from annotation.review.functions.parting import leave_target
from annotation.review.functions.parts import verdict_in_words
from annotation.review.functions.queries import visible_functions
from annotation.review.functions.steps import chosen_functions, require_open, undoable
from counting.checks import Reason

NAMED_IN_A_QUESTION = 5
# All that a verdict reads of a row.
VERDICT_COLUMNS = (
    *("project", "name", "kind", "support", "target"),
    *("verdict", "reason", "note", "judged_by", "judged_at"),
)


@undoable(Action.VERDICT, Role.EXPERT)
def judge(
    journal: Journal,
    *,
    functions: Sequence[int],
    verdict: str,
    reason: str = "",
    note: str = "",
    anyway: bool = False,
) -> None:
    """Confirms or rejects the functions. An empty `verdict` takes the last one back."""
    chosen = chosen_functions(journal, functions)
    give_verdict(journal, chosen, verdict, reason=reason, note=note, anyway=anyway)


@undoable(Action.VERDICT, Role.EXPERT)
def judge_open(
    journal: Journal,
    *,
    among: str,
    verdict: str,
    reason: str = "",
    note: str = "",
    anyway: bool = False,
) -> None:
    """Gives one verdict to every open row. `among` is "files", "transactions" or "all"."""
    functions = visible_functions(journal.user, journal.project).filter(IS_OPEN)
    if among == "files":
        functions = functions.files()
    elif among == "transactions":
        functions = functions.transactions()
    if verdict != Verdict.CONFIRMED:
        chosen = list(functions.only(*VERDICT_COLUMNS))
        journal.subjects += [function.name for function in chosen]
        give_verdict(journal, chosen, verdict, reason=reason, note=note, anyway=anyway)
        return
    # Confirming an open row raises no question, and a large count has thousands.
    require_open(journal, list(functions.files()[:1]))
    journal.subjects += functions.values_list("name", flat=True)
    journal.update_all(functions, **verdict_columns(journal, verdict, note=note))
    journal.outcome = for_history(verdict, note=note)


def give_verdict(
    journal: Journal,
    functions: Sequence[Function],
    verdict: str,
    *,
    reason: str = "",
    note: str = "",
    anyway: bool = False,
) -> None:
    """Stores the verdict on each function that lacks it. A merged one leaves its target."""
    reason = checked_reason(verdict, reason, note)
    if not verdict:
        note = ""
    changing = [
        function for function in functions if not has_verdict(function, verdict, reason, note)
    ]
    require_open(journal, changing)
    if verdict == Verdict.REJECTED and not anyway:
        ask_about_merged(changing)
    columns = verdict_columns(journal, verdict, reason, note)
    for function in changing:
        if function.target_id:
            # A row that left just before may have taken this one along.
            function.refresh_from_db()
            leave_target(journal, function)
            journal.update([function], **columns)
    journal.update(changing, **columns)
    if verdict == Verdict.CONFIRMED:
        count_without_support(journal, changing)
    journal.outcome = for_history(verdict, reason, note=note)


def confirm_if_open(journal: Journal, functions: Sequence[Function]) -> None:
    """Confirms those with no verdict, after an action that shows that the expert wants them."""
    unjudged = [function for function in functions if not function.verdict]
    require_open(journal, [function for function in unjudged if not function.is_counted])
    journal.update(unjudged, **verdict_columns(journal, Verdict.CONFIRMED))
    count_without_support(journal, unjudged)


def count_without_support(journal: Journal, confirmed: Sequence[Function]) -> None:
    """Brings back those that were set aside: the expert knows that the documents lack them."""
    set_aside = [function for function in confirmed if function.support in SET_ASIDE]
    journal.update(set_aside, support=Support.UNKNOWN)


def confirm_although_judged(journal: Journal, function: Function, *, anyway: bool) -> None:
    """Confirms a function. If it is rejected, merged or out of scope, the expert is asked first."""
    if not anyway:
        ask_about_confirming(function)
    note = function.note if function.verdict == Verdict.CONFIRMED else ""
    # History tells of the action that this is a part of.
    outcome = journal.outcome
    give_verdict(journal, [function], Verdict.CONFIRMED, note=note)
    journal.outcome = outcome


def ask_about_confirming(function: Function) -> None:
    if function.support == Support.OUT_OF_SCOPE:
        message = _("Only passages that are out of scope name “%(name)s”. Count it anyway?")
        raise Question(message % {"name": function.name})
    if function.verdict not in ("", Verdict.CONFIRMED):
        message = _("“%(name)s” has the verdict “%(verdict)s”. Confirm it instead?")
        raise Question(message % {"name": function.name, "verdict": verdict_in_words(function)})


def has_verdict(function: Function, verdict: str, reason: str, note: str) -> bool:
    """Whether giving the function this verdict would change nothing."""
    if function.target_id:
        return False
    if verdict == Verdict.CONFIRMED and function.support in SET_ASIDE:
        return False
    return (function.verdict, function.reason, function.note) == (verdict, reason, note)


def checked_reason(verdict: str, reason: str, note: str) -> str:
    """The reason to store. A rejection must have one, and no other verdict does."""
    if verdict != Verdict.REJECTED:
        return ""
    if not reason:
        raise Refused(_("Give a reason for rejecting."))
    if reason == Reason.OTHER and not note:
        raise Refused(_("The reason “Other” needs a note."))
    return reason


def ask_about_merged(functions: Sequence[Function]) -> None:
    """Asks before rejecting functions that others were merged into, which would go with them."""
    ids = [function.pk for function in functions]
    merged = Function.objects.filter(target__in=ids).exclude(pk__in=ids)
    names = list(merged.values_list("name", flat=True)[:NAMED_IN_A_QUESTION])
    if names:
        message = _("This also rejects what was merged into it: %(names)s. Reject it all?")
        raise Question(message % {"names": ", ".join(names)})


def verdict_columns(
    journal: Journal, verdict: str, reason: str = "", note: str = ""
) -> dict[str, Any]:
    """The columns that store a verdict. An empty one leaves no trace of the last."""
    return {
        "verdict": verdict,
        "reason": reason,
        "note": note,
        "target_id": None,
        "judged_by_id": journal.user.pk if verdict else None,
        "judged_at": timezone.now() if verdict else None,
    }


def for_history(*codes: str, target: str = "", note: str = "") -> list[str]:
    """Writes an action's outcome for its event.

    The arrow and the quotes keep people's words from being taken for codes, which are translated.
    """
    parts = [str(code) for code in codes if code]
    if target:
        parts.append(f"→ {target}")
    if note:
        parts.append(f"“{note}”")
    return parts
