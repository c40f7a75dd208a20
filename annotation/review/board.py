"""What an expert needs beside each name to judge it."""

from annotation.accounts.models import User
from annotation.projects.access import require_reader
from annotation.projects.models import Project
from annotation.review.alignment import Line, align
from annotation.review.queries import list_items


def board_lines(user: User, project: Project) -> list[Line]:
    require_reader(user, project)
    return align(list(list_items(user, project)))
