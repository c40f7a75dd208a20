from annotation.documents.passages.queries import latest_versions
from tests.annotation.permissions.table import EXPERT, MEMBERS, Route


def build(cast, user):
    """The core's routes have imported a document."""
    version = latest_versions(cast.project).first()
    return {"document_id": version.document_id, "passage_id": version.passages.first().pk}


ROUTES = [
    Route("get", "project-documents", MEMBERS),
    Route("get", "project-document", MEMBERS),
    Route("get", "project-document-part", MEMBERS),
    Route("get", "project-document-overview", MEMBERS),
    Route("get", "project-passage", MEMBERS),
    Route("get", "project-passage-adding", EXPERT, {"passage": "{passage_id}"}),
    Route("get", "project-passage-attaching", EXPERT, {"passage": "{passage_id}"}),
    Route("get", "api:next-passage", MEMBERS, {"to": "words", "q": "a"}),
    Route("get", "api:documents", MEMBERS),
    Route("get", "api:outline", MEMBERS),
    Route("get", "api:passages", MEMBERS),
    Route("post", "api:scope", EXPERT, {"passage": "{passage_id}", "scope": "out"}),
]
