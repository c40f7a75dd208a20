"""Takes a merged function out of its target again, with all that it brought."""

from annotation.review.functions.journal import Journal
from annotation.review.functions.models import Evidence, Function, Use
from annotation.review.models import Name, NameRole


def leave_target(journal: Journal, function: Function) -> None:
    """Gives the function its names back. Its caller then gives it a verdict with no target."""
    journal.delete(Use.objects.filter(came_from=function))
    journal.delete(Evidence.objects.filter(came_from=function))
    names = list(Name.objects.filter(came_from=function))
    for name in names:
        role = role_at_home(name, function)
        is_own_name = role == NameRole.NAME
        journal.update(
            [name], file_id=function.pk, role=role, came_from_id=None, is_placed=is_own_name
        )
    if function.target:
        journal.touch([function.target], "names")


def role_at_home(name: Name, function: Function) -> str:
    if name.key == function.key:
        return NameRole.NAME
    # A part's names all had the part's role, and a whole file's kept their own.
    is_a_part = bool(function.reason) and name.reason == function.reason
    return NameRole.ALIAS if is_a_part else name.role
