from annotation.counts.questions.raising import questions_of
from annotation.documents.passages.queries import latest_versions
from tests.annotation.permissions.table import EXPERT, MANAGER, MEMBERS, Route


def build(cast, user):
    """The core's routes have imported a document."""
    version = latest_versions(cast.project).first()
    return {
        "document_id": version.document_id,
        "passage_id": version.passages.first().pk,
        "question_key": questions_of(cast.project)[-1].key,
    }


ROUTES = [
    Route("get", "project-documents", MEMBERS),
    Route("get", "project-document", MEMBERS),
    Route("get", "project-document-part", MEMBERS),
    Route("get", "project-document-overview", MEMBERS),
    Route("get", "project-document-changes", MEMBERS),
    Route("get", "project-document-questions", EXPERT | MANAGER),
    Route("get", "project-question", EXPERT | MANAGER, {"key": "{question_key}"}),
    Route("get", "api:questions", EXPERT | MANAGER),
    Route("post", "api:questions", EXPERT, {"questions": ["{question_key}"], "outcome": "asked"}),
    Route("get", "project-passage", MEMBERS),
    Route("get", "project-passage-adding", EXPERT, {"passage": "{passage_id}"}),
    Route("get", "project-passage-attaching", EXPERT, {"passage": "{passage_id}"}),
    Route("get", "api:next-passage", MEMBERS, {"to": "words", "q": "a"}),
    Route("get", "api:documents", MEMBERS),
    Route("get", "api:outline", MEMBERS),
    Route("get", "api:passages", MEMBERS),
    Route("post", "api:scope", EXPERT, {"passage": "{passage_id}", "scope": "out"}),
]
