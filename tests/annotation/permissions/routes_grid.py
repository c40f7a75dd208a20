from tests.annotation.permissions.table import EXPERT, MANAGER, Route

READERS = EXPERT | MANAGER


def build(cast, user):
    return {}


ROUTES = [
    Route("get", "project-function", READERS),
    Route("get", "project-function-passages", READERS, {"q": "e"}),
    Route("get", "api:grid-order", READERS),
    Route("get", "api:grid-rows", READERS, {"id": "{function_id}"}),
    Route("get", "api:grid-totals", READERS),
    Route("post", "api:grid-clipboard", EXPERT, {"text": "Print memo\tEO"}),
]
