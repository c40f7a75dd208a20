from annotation.accounts.models import User
from annotation.projects.access import lock, require_role
from annotation.projects.models import Project, Role


def begin_counting(expert: User, project: Project) -> None:
    """Checks the role and locks the project. Counting goes on after the review is closed."""
    require_role(expert, project, Role.EXPERT)
    lock(project)
