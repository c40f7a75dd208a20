from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.errors import Refused
from annotation.projects.access import lock, require_member
from annotation.projects.comments.models import Comment
from annotation.projects.models import Project
from annotation.projects.sight import require_sight, sees_suggestions


def list_comments(
    user: User, project: Project, *, requirement: int | None = None, item: int | None = None
) -> QuerySet[Comment]:
    require_member(user, project)
    comments = project.comments.select_related("by", "item", "requirement")
    if requirement is not None:
        comments = comments.filter(requirement__pk=requirement)
    if item is not None:
        comments = comments.filter(item__pk=item)
    if sees_suggestions(user, project):
        return comments
    # Others' remarks may give names away, so a developer who has not handed in sees only answers to
    # their own.
    return comments.filter(
        Exists(
            Comment.objects.filter(
                by=user, requirement=OuterRef("requirement"), pk__lte=OuterRef("pk")
            )
        )
    )


@transaction.atomic
def add_comment(
    *,
    by: User,
    project: Project,
    text: str,
    requirement: int | None = None,
    item: int | None = None,
) -> Comment:
    require_member(by, project)
    lock(project)
    if (requirement is None) == (item is None):
        raise Refused(_("A comment is on either one requirement or one data function."))
    if item is None:
        return project.comments.create(
            by=by,
            text=text,
            requirement=get_object_or_404(project.requirements.current(), pk=requirement),
        )
    require_sight(by, project)
    return project.comments.create(by=by, text=text, item=get_object_or_404(project.names, pk=item))
