from annotation.projects.deleting import delete_project
from tests.annotation.cast import make_project
from tests.annotation.permissions.table import ADMIN, ANYONE, EXPERT, Route

NOBODY = set()


def build(cast, user):
    deleted = make_project(cast.colleague, "Abandoned")
    delete_project(by=cast.colleague, project=deleted)
    return {"deleted_id": deleted.pk}


ROUTES = [
    *(Route("get", name, ANYONE) for name in ["health", "ready"]),
    # These exist only once the operator has set them up.
    *(Route("get", name, NOBODY) for name in ["metrics", "sso", "sso-return"]),
    *(
        Route("get", name, ADMIN)
        for name in ["server", "audit-log", "deleted-projects", "api:audit-export"]
    ),
    Route("post", "api:cancel-any-job", ADMIN),
    Route("delete", "api:project", EXPERT | ADMIN),
    Route("post", "api:restore-project", ADMIN),
    Route("delete", "api:deleted-project", ADMIN),
]
