"""Reading and writing comments."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.errors import Refused
from annotation.projects.access import lock, require_member
from annotation.projects.comments.models import Comment
from annotation.projects.models import Project
from annotation.projects.sight import require_sight, sees_suggestions


def list_comments(
    user: User,
    project: Project,
    *,
    requirement: int | None = None,
    item: int | None = None,
    function: int | None = None,
) -> QuerySet[Comment]:
    """The comments that the user may see, on one topic if one is given.

    A function's comments include those on its names, and on what was merged into it.
    """
    require_member(user, project)
    comments = project.comments.select_related("by", "item", "function", "requirement")
    if requirement is not None:
        comments = comments.filter(requirement__pk=requirement)
    if item is not None:
        comments = comments.filter(item__pk=item)
    if function is not None:
        comments = comments.filter(
            Q(function=function) | Q(function__target=function) | Q(item__file=function)
        )
    if sees_suggestions(user, project):
        return comments
    # Others' remarks may give names away, so a developer who has not handed in sees only answers to
    # their own.
    own_earlier = Comment.objects.filter(
        by=user, requirement=OuterRef("requirement"), pk__lte=OuterRef("pk")
    )
    return comments.filter(Exists(own_earlier))


@transaction.atomic
def add_comment(
    *,
    by: User,
    project: Project,
    text: str,
    requirement: int | None = None,
    item: int | None = None,
    function: int | None = None,
) -> Comment:
    require_member(by, project)
    lock(project)
    topics = [pk for pk in (requirement, item, function) if pk is not None]
    if len(topics) != 1:
        raise Refused(_("A comment is on one requirement, one function or one name."))
    comment = Comment(project=project, by=by, text=text)
    if requirement is not None:
        comment.requirement = get_object_or_404(project.requirements.current(), pk=requirement)
    else:
        require_sight(by, project)
    if item is not None:
        comment.item = get_object_or_404(project.names, pk=item)
    if function is not None:
        comment.function = get_object_or_404(project.functions, pk=function)
    comment.save()
    return comment
