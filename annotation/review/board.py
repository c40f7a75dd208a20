from annotation.accounts.models import User
from annotation.projects.access import require_role
from annotation.projects.models import Project, Role
from annotation.review.alignment import Line, align
from annotation.review.queries import list_items


def board_lines(user: User, project: Project) -> list[Line]:
    require_role(user, project, Role.EXPERT, Role.MANAGER)
    return align(list(list_items(user, project)))
