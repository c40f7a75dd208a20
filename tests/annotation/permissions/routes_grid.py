from tests.annotation.permissions.table import EXPERT, MANAGER, Route

READERS = EXPERT | MANAGER


def build(cast, user):
    return {}


ROUTES = [
    Route("get", "project-function", READERS),
    Route("get", "project-function-passages", READERS, {"q": "e"}),
    Route("get", "project-function-attach", READERS),
    Route("get", "api:grid-order", READERS),
    # It leaves out the ids that the project does not have, so it answers no 404.
    Route("get", "api:grid-rows", READERS, {"id": "{df_key}"}),
    Route("get", "api:grid-totals", READERS),
    Route("post", "api:grid-clipboard", EXPERT, {"text": "Print memo\tEO"}),
]
