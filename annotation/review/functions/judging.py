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
from annotation.review.functions.queries import visible_functions
from annotation.review.functions.steps import chosen_functions, require_open, undoable
from counting.checks import Reason

NAMED_IN_A_QUESTION = 5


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
    journal: Journal, *, among: str, verdict: str, reason: str = "", note: str = ""
) -> None:
    """Gives one verdict to every open row of the count `among` "files", "transactions" or "all"."""
    functions = visible_functions(journal.user, journal.project).filter(IS_OPEN)
    if among == "files":
        functions = functions.files()
    elif among == "transactions":
        functions = functions.transactions()
    if verdict != Verdict.CONFIRMED:
        chosen = list(functions.only(*VERDICT_COLUMNS))
        journal.subjects += [function.name for function in chosen]
        give_verdict(journal, chosen, verdict, reason=reason, note=note)
        return
    # Confirming an open row raises no question, and a large count has thousands.
    require_open(journal, list(functions.files()[:1]))
    journal.subjects += functions.values_list("name", flat=True)
    journal.update_all(functions, **verdict_columns(journal, verdict, note=note))
    journal.outcome = for_history(verdict, note=note)


# All that a verdict reads of a row.
VERDICT_COLUMNS = (
    *("project", "name", "kind", "support", "target"),
    *("verdict", "reason", "note", "judged_by", "judged_at"),
)


def give_verdict(
    journal: Journal,
    functions: Sequence[Function],
    verdict: str,
    *,
    reason: str = "",
    note: str = "",
    anyway: bool = False,
) -> None:
    reason = checked_reason(verdict, reason, note)
    said = (verdict, reason, note if verdict else "")
    changing = [function for function in functions if not says_already(function, *said)]
    require_open(journal, changing)
    if verdict == Verdict.REJECTED and not anyway:
        ask_about_merged(changing)
    for function in changing:
        if function.target_id:
            leave_target(journal, function)
    journal.update(changing, **verdict_columns(journal, *said))
    if verdict == Verdict.CONFIRMED:
        count_without_support(journal, changing)
    journal.outcome = for_history(verdict, reason, note=note)


def confirm_if_open(journal: Journal, functions: Sequence[Function]) -> None:
    """For an action that shows that the expert wants these counted."""
    unjudged = [function for function in functions if not function.verdict]
    journal.update(unjudged, **verdict_columns(journal, Verdict.CONFIRMED))
    count_without_support(journal, unjudged)


def count_without_support(journal: Journal, confirmed: Sequence[Function]) -> None:
    """Brings back those that were set aside: the expert knows that the documents lack them."""
    set_aside = [function for function in confirmed if function.support in SET_ASIDE]
    journal.update(set_aside, support=Support.UNKNOWN)


def confirm_although_judged(journal: Journal, function: Function, *, anyway: bool) -> None:
    """The same for one that may have been rejected or merged, which the expert is asked about."""
    if function.support == Support.OUT_OF_SCOPE and not anyway:
        message = _("Only passages that are out of scope name “%(name)s”. Count it anyway?")
        raise Question(message % {"name": function.name})
    if function.verdict in ("", Verdict.CONFIRMED) or anyway:
        outcome = journal.outcome
        note = function.note if function.verdict == Verdict.CONFIRMED else ""
        give_verdict(journal, [function], Verdict.CONFIRMED, note=note)
        journal.outcome = outcome
        return
    said = filter(None, [function.get_verdict_display(), function.get_reason_display()])
    verdict = " · ".join([*said, function.note] if function.note else said)
    message = _("“%(name)s” has the verdict “%(verdict)s”. Confirm it instead?")
    raise Question(message % {"name": function.name, "verdict": verdict})


def says_already(function: Function, verdict: str, reason: str, note: str) -> bool:
    if verdict == Verdict.CONFIRMED and function.support in SET_ASIDE:
        return False
    is_same = (function.verdict, function.reason, function.note) == (verdict, reason, note)
    return is_same and not function.target_id


def checked_reason(verdict: str, reason: str, note: str) -> str:
    if verdict != Verdict.REJECTED:
        return ""
    if not reason:
        raise Refused(_("Give a reason for rejecting."))
    if reason == Reason.OTHER and not note:
        raise Refused(_("The reason “Other” needs a note."))
    return reason


def ask_about_merged(functions: Sequence[Function]) -> None:
    """What was merged into a function leaves the count with it."""
    merged = Function.objects.filter(target__in=functions).exclude(pk__in=[f.pk for f in functions])
    if names := list(merged.values_list("name", flat=True)[:NAMED_IN_A_QUESTION]):
        message = _("This also rejects what was merged into it: %(names)s. Reject it all?")
        raise Question(message % {"names": ", ".join(names)})


def verdict_columns(
    journal: Journal, verdict: str, reason: str = "", note: str = ""
) -> dict[str, Any]:
    """An empty verdict leaves no trace of the one that it takes back."""
    return {
        "verdict": verdict,
        "reason": reason,
        "note": note,
        "target_id": None,
        "judged_by_id": journal.user.pk if verdict else None,
        "judged_at": timezone.now() if verdict else None,
    }


def for_history(*codes: str, target: str = "", note: str = "") -> list[str]:
    """The marks keep people's own words from being taken for codes, which history translates."""
    parts = [str(code) for code in codes if code]
    if target:
        parts.append(f"→ {target}")
    if note:
        parts.append(f"“{note}”")
    return parts
