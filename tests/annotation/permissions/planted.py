"""A project with a marker in every kind of text, and a sibling that uses one of its functions."""

from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.accounts.models import User
from annotation.jobs.services import enqueue
from annotation.projects.team import grant_roles
from tests.annotation.cast import Api, close, jsonl, make_project, suggest, verdict, work
from tests.annotation.counts.story import edit, sign
from tests.annotation.permissions.table import ADMIN, LEAD, PORTFOLIO

NOBODY = set()
# The cast's own project is the sibling.
KEEPERS = LEAD | {"expert"}
# Each marker, and who outside the project may see it by the manual.
MARKERS = {
    "zqproject": ADMIN | PORTFOLIO,
    "zqguide": NOBODY,
    "zqfile": NOBODY,
    "zqidentifier": NOBODY,
    "zqmodule": NOBODY,
    "zqtext": NOBODY,
    "zqcolumn": NOBODY,
    "zqheading": NOBODY,
    "zqdraft": NOBODY,
    "zqerror": NOBODY,
    "zqcomment": NOBODY,
    "zqlisted": NOBODY,
    "zqclaims": NOBODY,
    "zqrejected": NOBODY,
    "zqnote": NOBODY,
    "zqremark": NOBODY,
    "zqdescription": NOBODY,
    "zqfield": NOBODY,
    "zqpurpose": NOBODY,
    "zqanswer": NOBODY,
    "zqword": LEAD,
    "zqname": KEEPERS,
    "zqalias": KEEPERS,
    "zqtransaction": KEEPERS,
    "zqowner": KEEPERS,
    "zqsheet": KEEPERS,
    "zqimported": KEEPERS,
    "zqverb": KEEPERS,
}
ROWS = [
    "A clerk can create a [zqname ledger] for zqtext.",
    "A clerk can view the [zqalias book], the [voucher] and the [zqrejected memo].",
    "The system shall read the [credit rating] from the finance system.",
]
SIBLING_ROWS = [
    "A teller can create a [voucher].",
    "A teller can print the [voucher].",
    "A teller can view the [credit rating] and the [tariff].",
]


def sheet(name, *rows):
    return SimpleUploadedFile(name, "\n".join(["Name,Type", *rows]).encode())


def plant(cast):
    """Returns the project's expert, and the values for the paths of its routes."""
    author = User.objects.create(username="author")
    project = make_project(author, "zqproject", application="Lending")
    grant_roles(project=project, user=author, roles=["developer"], by=author)
    api = Api(author, project)
    application = f"/applications/{project.application_id}"
    baseline = api.ok(
        "post", f"{application}/baseline", file=sheet("zqsheet.csv", "zqimported,ILF", "tariff,ILF")
    )
    api.ok("post", f"{application}/verbs", verb="zqverb", action="add")
    api.ok("put", "guide", guide="zqguide")
    api.ok("post", "dictionary", kind="word", text="zqword")
    upload = import_documents(api)
    review(api)
    count(api)
    question = api.ok("get", "questions")[-1]["key"]
    api.ok("post", "questions", questions=[question], outcome="answered", text="zqanswer")
    failed = enqueue("preview", upload, project=project)
    project.jobs.filter(pk=failed.pk).update(state="failed", error="zqerror")
    passage = project.imports.get(pk=upload).passages.first()
    item = project.names.get(text="zqname ledger")
    return api, {
        "project_id": project.pk,
        "import_id": project.imports.get(state="draft").pk,
        "document_id": passage.version.document_id,
        "passage_id": passage.pk,
        "requirement_id": passage.requirement_id,
        "item_id": item.pk,
        "question_key": question,
        "df_key": str(item.file_id),
        "function_id": item.file_id,
        "evidence_id": item.file.evidence.first().pk,
        "step_id": project.function_steps.first().pk,
        "entry_id": project.entries.first().pk,
        "word_id": project.dictionary.first().pk,
        "job_id": failed.pk,
        "sheet_id": baseline["id"],
    }


def import_documents(api):
    rows = []
    for number, line in enumerate(ROWS):
        text = line.replace("[", "").replace("]", "")
        rows.append(
            {"text": text, "id": f"zqidentifier-{number}", "module": "zqmodule", "x": "zqcolumn"}
        )
    upload = api.ok("post", "imports", file=jsonl(rows, "zqfile.jsonl"), at_once=True)
    outline = SimpleUploadedFile("more.md", b"# zqheading\n\nIt shall be quick, safe, etc.")
    api.ok("post", "imports", file=outline, at_once=True)
    api.ok("post", "imports", text="A zqdraft that waits.")
    work()
    suggest(api.project, *ROWS)
    work()
    return upload["id"]


def review(api):
    api.ok("post", "list/sheet", file=sheet("zqclaims.csv", "zqlisted,ILF"))
    api.ok("post", "list/hand-in")
    api.ok("post", "comments", text="zqcomment", item=api.project.names.first().pk)
    for name in ("zqname ledger", "credit rating"):
        verdict(api, name, "confirmed")
    for name in ("zqalias book", "voucher"):
        verdict(api, name, "merged", name="zqname ledger")
    for name in ("zqrejected memo", "zqlisted"):
        verdict(api, name, "rejected", reason="technical", note="zqnote")
    close(api)


def count(api):
    api.ok("post", "transactions/verdicts", all_open=True, verdict="confirmed")
    edit(api, "Create zqname ledger", name="Create zqtransaction", remarks="zqremark")
    edit(api, "credit rating", description="zqdescription", fields=["zqfield"])
    edit(api, "credit rating", owner="zqowner")
    api.ok("patch", "count", purpose="zqpurpose")
    sign(api)
