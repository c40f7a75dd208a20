"""What developers decide about the suggested functions, once they have handed in their list."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.errors import Refused
from annotation.projects.models import Role
from annotation.review.functions.grounds import give_grounds
from annotation.review.functions.journal import Journal
from annotation.review.functions.judging import for_history
from annotation.review.functions.making import find_or_make_function
from annotation.review.functions.models import Decision, Function, Origin
from annotation.review.functions.steps import chosen_functions, undoable
from annotation.review.models import RIGHT_ROLES, Name, NameRole
from annotation.review.naming import find_or_make_name
from counting.functions import Kind
from extraction.text import name_key


@undoable(Action.DECIDE, Role.DEVELOPER)
def decide(journal: Journal, *, functions: Sequence[int], decision: str, name: str = "") -> None:
    """An empty `decision` takes the last one back. `name` is the new name when renaming."""
    store_decision(journal, chosen_functions(journal, functions), decision, name)


@undoable(Action.DECIDE, Role.DEVELOPER)
def propose(journal: Journal, *, name: str, kind: str = Kind.ILF.value) -> None:
    """Puts a function on the developers' list, whether or not it was suggested."""
    function = None
    if Kind(kind).is_data:
        known = find_or_make_name(journal.project, name)
        journal.update([known], is_listed=True)
        if known.role in RIGHT_ROLES:
            function = known.file
    if function is None:
        function = find_or_make_function(journal, {"name": name, "kind": kind}, Origin.DEVELOPER)
    journal.update([function], is_listed=True)
    give_grounds(journal, [function])
    journal.subjects.append(name)
    store_decision(journal, [function], Decision.ACCEPTED)


def store_decision(
    journal: Journal, functions: Sequence[Function], decision: str, name: str = ""
) -> None:
    """Stores the decision on each function that lacks it. Only a renaming keeps `name`."""
    name = checked_new_name(functions, name) if decision == Decision.RENAMED else ""
    changing = [
        function
        for function in functions
        if function.decision != decision or function.decided_name != name
    ]
    for function in changing:
        if function.is_file:
            change_decided_name(journal, function, name)
    journal.update(changing, decided_name=name, **decision_columns(journal, decision))
    if decision in (Decision.ACCEPTED, Decision.RENAMED):
        # What the developers stand by needs a verdict, however unlikely the draft found it.
        journal.update(changing, is_perhaps=False)
    journal.outcome = for_history(decision, target=name)


def checked_new_name(functions: Sequence[Function], name: str) -> str:
    name = " ".join(name.split())
    if not name_key(name):
        raise Refused(_("Give a name."))
    if all(function.name == name for function in functions):
        raise Refused(_("That is the name that it has already."))
    return name


def decision_columns(journal: Journal, decision: str) -> dict[str, Any]:
    return {
        "decision": decision,
        "decided_by_id": journal.user.pk if decision else None,
        "decided_at": timezone.now() if decision else None,
    }


def change_decided_name(journal: Journal, file: Function, text: str) -> None:
    """Makes the developers' name for a file one of its aliases, in place of any earlier one."""
    if file.decided_name:
        listed = {name_key(name) for name in file.entries.values_list("name", flat=True)}
        earlier = Name.objects.filter(file=file, key=name_key(file.decided_name))
        for name in earlier.exclude(key__in=listed):
            journal.update([name], is_listed=False)
            if name.role == NameRole.ALIAS and not name.is_placed:
                journal.update([name], file_id=None, role="")
    if text:
        name = find_or_make_name(journal.project, text)
        journal.update([name], is_listed=True)
        if name.file_id is None:
            journal.update([name], file_id=file.pk, role=NameRole.ALIAS)
