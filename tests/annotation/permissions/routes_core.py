from django.core.files.base import ContentFile

from annotation.accounts.services import create_token
from annotation.documents.imports.services import upload_requirements
from annotation.jobs.services import enqueue
from annotation.labelling.occurrences import change_occurrences
from annotation.projects.comments.services import add_comment
from annotation.projects.invitations.services import invite_member
from annotation.review.by_name.services import add_name
from annotation.review.lists import add_entries, hand_in
from annotation.training.dictionary import store_entries
from annotation.training.models import ModelVersion
from extraction.formats import ListedName
from tests.annotation.cast import import_suggested, work
from tests.annotation.permissions.table import (
    ADMIN,
    ANYONE,
    DEVELOPER,
    EXPERT,
    LEAD,
    MANAGER,
    MEMBERS,
    PORTFOLIO,
    SIGNED_IN,
    Route,
)

READERS = EXPERT | MANAGER
ORGANISERS = READERS | ADMIN
ANY_EXPERT = EXPERT | LEAD | {"outsider"}


def build(cast, user):
    """Fills the project, and returns the values for the routes' paths."""
    project, expert = cast.project, cast.expert
    row, _ = import_suggested(
        project, "Clerks void [classified invoices].", "Clerks file [classified memos]."
    )
    add_entries(developer=cast.developer, project=project, names=[ListedName("classified memo")])
    hand_in(developer=cast.developer, project=project)
    add_name(expert, project, name="classified invoices")
    item = project.names.get(text="classified invoices")
    add_comment(by=expert, project=project, text="classified remark", item=item.pk)
    store_entries(["past name"], kind="name", project=project)
    upload = upload_requirements(expert=expert, project=project, text="A classified draft.")
    work()
    version = ModelVersion.objects.create(language="en", number=1, summary={})
    version.file.save("", ContentFile(b"never loaded"))
    invitation = invite_member(by=expert, project=project, roles=["developer"])
    return {
        "project_id": project.pk,
        "application_id": project.application_id,
        "requirement_id": row.pk,
        "item_id": item.pk,
        "import_id": upload.pk,
        "entry_id": project.entries.get().pk,
        "word_id": project.dictionary.get().pk,
        "edit_id": change_occurrences(
            expert=expert, project=project, name="classified memos", action="label"
        ).pk,
        "job_id": enqueue("suggest", project.pk, project=project).pk,
        "token_id": create_token(user=user or expert, name="script").pk,
        "invitation_id": invitation.pk,
        "secret": invitation.secret,
        "user_id": cast.colleague.pk,
        "language": "en",
    }


ROUTES = [
    Route("get", "sign-in", ANYONE),
    Route("post", "sign-out", SIGNED_IN),
    Route("get", "join", ANYONE),
    Route("post", "set-language", ANYONE),
    Route("get", "schema", ANYONE),
    Route("get", "api-docs", ANYONE),
    *(Route("get", name, SIGNED_IN) for name in ["home", "account", "password", "scores"]),
    Route("get", "people", ADMIN),
    Route("get", "models", ANY_EXPERT | ADMIN),
    Route("get", "dictionary", LEAD),
    Route("get", "job", MEMBERS),
    Route("get", "project", MEMBERS | ADMIN | PORTFOLIO),
    Route("get", "project-team", MEMBERS | ADMIN),
    Route("get", "project-settings", EXPERT | ADMIN),
    Route("get", "project-scores", READERS | PORTFOLIO),
    Route("get", "project-list", DEVELOPER),
    Route("get", "project-occurrences", EXPERT, {"name": "Clerks"}),
    *(
        Route("get", f"project-{name}", EXPERT)
        for name in ["imports", "import", "label", "consistency", "dictionary"]
    ),
    *(
        Route("get", f"project-{name}", READERS)
        for name in ["disagreements", "review", "misses", "history"]
    ),
    *(
        Route("get", f"project-{name}", MEMBERS)
        for name in [
            "requirements",
            "results",
            "progress",
            "suggestions",
            "glossary",
            "comments",
            "thread",
        ]
    ),
    # Accounts and projects
    *(
        Route("get", f"api:{name}", SIGNED_IN)
        for name in [
            "me",
            "tokens",
            "applications",
            "projects",
            "jobs",
            "all-scores",
            "all-scores-export",
        ]
    ),
    Route("put", "api:me", SIGNED_IN, {"full_name": "Ann Example"}),
    Route("post", "api:tokens", SIGNED_IN, {"name": "script"}),
    Route("delete", "api:token", SIGNED_IN),
    Route("get", "api:users", ADMIN),
    Route("patch", "api:user", ADMIN, {"is_lead": True}),
    Route("post", "api:password-link", ADMIN),
    Route("post", "api:invitations", ADMIN),
    Route("post", "api:project-invitations", ORGANISERS, {"roles": ["developer"]}),
    Route("delete", "api:project-invitation", ORGANISERS),
    Route("put", "api:application", LEAD, {"name": "Renamed"}),
    Route("post", "api:projects", ANY_EXPERT | ADMIN, {"name": "New"}),
    # With no file, everyone is told that one is needed. tests/annotation/board has the refusal.
    Route("post", "api:project-from-file", SIGNED_IN),
    Route("get", "api:project", MEMBERS | ADMIN | PORTFOLIO),
    Route("patch", "api:project", EXPERT, {"name": "Renamed"}),
    Route("get", "api:progress", MEMBERS | ADMIN | PORTFOLIO),
    Route("put", "api:move-project", EXPERT, {"name": "Another"}),
    Route("get", "api:guide", MEMBERS),
    Route("put", "api:guide", EXPERT, {"guide": "Ours"}),
    Route("get", "api:members", MEMBERS | ADMIN),
    Route("post", "api:members", ORGANISERS, {"username": "developer", "roles": ["manager"]}),
    Route("get", "api:job", MEMBERS),
    Route("post", "api:cancel-job", EXPERT),
    Route("get", "api:history", READERS),
    Route("get", "api:comments", MEMBERS),
    Route("post", "api:comments", MEMBERS, {"item": "{item_id}", "text": "Why?"}),
    # Requirements and labels
    Route("get", "api:requirements", MEMBERS),
    Route("get", "api:export", MEMBERS),
    Route("get", "api:imports", EXPERT),
    Route("post", "api:imports", EXPERT, {"text": "One more."}),
    *(Route(method, "api:import", EXPERT) for method in ["get", "patch", "delete"]),
    Route("post", "api:start-import", EXPERT),
    Route("post", "api:next", EXPERT),
    *(
        Route("get", f"api:{name}", EXPERT)
        for name in ["following", "annotation", "uneven-names", "doubts"]
    ),
    Route("put", "api:annotation", EXPERT, {"revision": 0, "spans": [[0, 6]]}),
    Route("post", "api:settlement", EXPERT, {"opinion_of": "expert"}),
    Route("get", "api:assignments", MEMBERS),
    Route("post", "api:assignments", READERS, {"experts": ["expert"]}),
    *(Route(method, "api:occurrences", EXPERT, {"name": "Clerks"}) for method in ["get", "post"]),
    Route("delete", "api:bulk-edit", EXPERT),
    Route("get", "api:agreement", READERS),
    # Models
    Route("get", "api:models", ANY_EXPERT | ADMIN),
    Route("get", "api:versions", ANY_EXPERT | ADMIN),
    Route("post", "api:versions", LEAD),
    Route("put", "api:recipe", LEAD, {"method": "dex"}),
    Route("put", "api:pin", LEAD, {"number": 1}),
    Route("delete", "api:pin", LEAD),
    *(Route(method, "api:dictionary", LEAD, {"text": "ledger"}) for method in ["get", "post"]),
    Route("delete", "api:dictionary-entry", LEAD),
    *(
        Route(method, "api:project-dictionary", EXPERT, {"text": "ledger"})
        for method in ["get", "post"]
    ),
    Route("delete", "api:project-dictionary-entry", EXPERT),
    # Review and reports
    *(Route(method, "api:list", DEVELOPER, {"text": "ledger"}) for method in ["get", "post"]),
    Route("delete", "api:entry", DEVELOPER),
    Route("post", "api:hand-in", DEVELOPER),
    Route("post", "api:decisions", DEVELOPER, {"items": ["{item_id}"], "decision": "accepted"}),
    Route("post", "api:added-names", DEVELOPER, {"name": "ledger"}),
    *(
        Route("get", f"api:{name}", MEMBERS)
        for name in [
            "items",
            "evidence",
            "list-export",
            "review-export",
            "glossary",
            "glossary-export",
        ]
    ),
    Route("post", "api:items", EXPERT, {"name": "ledger"}),
    Route("get", "api:board", READERS),
    Route("post", "api:verdicts", EXPERT, {"items": ["{item_id}"], "verdict": "confirmed"}),
    *(Route(method, "api:closure", EXPERT) for method in ["post", "delete"]),
    Route("get", "api:scores", READERS | PORTFOLIO),
    Route("get", "api:scores-export", READERS | PORTFOLIO),
    Route("get", "api:misses", READERS),
]
