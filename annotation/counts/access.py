from dataclasses import replace

from annotation.accounts.models import User
from annotation.counts.baselines.access import keeps_application
from annotation.counts.lines import Line
from annotation.projects.access import lock, require_role
from annotation.projects.models import Project, Role


def begin_counting(expert: User, project: Project) -> None:
    """Unlike the review of DFs, counting goes on after that review is closed."""
    require_role(expert, project, Role.EXPERT)
    lock(project)


def worded_for(user: User, project: Project, lines: list[Line]) -> list[Line]:
    """Gives the API's lines the baseline's names, if `user` may see those."""
    if not keeps_application(user, project.application):
        return lines
    return [replace(line, own_wording=None) if line.own_wording else line for line in lines]
