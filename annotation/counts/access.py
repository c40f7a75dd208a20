from annotation.accounts.models import User
from annotation.projects.access import lock, require_role
from annotation.projects.models import Project, Role


def begin_counting(expert: User, project: Project) -> None:
    """Unlike the review of files, counting goes on after that review is closed."""
    require_role(expert, project, Role.EXPERT)
    lock(project)
