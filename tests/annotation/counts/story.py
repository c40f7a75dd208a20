"""Short-cuts from requirements to a signed count."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.annotation.cast import Api, import_suggested, make_project, work

LENDING = (
    "A clerk can create a [loan application] with amount, term and purpose.",
    "A clerk can view the [loan application].",
    "The system shall read the [credit rating] from the finance system.",
)


def specified(project, *lines):
    rows = import_suggested(project, *lines)
    work()
    return rows


def reviewed(api, *lines):
    """Every suggested name and transaction is confirmed."""
    specified(api.project, *lines)
    api.ok(
        "post",
        "review/verdicts",
        items=[item.pk for item in api.project.names.all()],
        verdict="confirmed",
    )
    api.ok("post", "transactions/verdicts", all_open=True, verdict="confirmed")
    return api


def follow_up(cast, *lines, name="Phase two"):
    return reviewed(
        Api(cast.expert, make_project(cast.expert, name, application="Lending")), *lines
    )


def seen(api):
    draft = api.ok("get", "count")
    return {"baseline": draft["baseline"], "fingerprint": draft["fingerprint"]}


def sign(api):
    return api.ok("post", "counts", **seen(api))


def size(api):
    return api.ok("get", "count")["totals"]["unadjusted"]


def by_name(api, path="count/functions"):
    return {
        line["function"]["name"]: {**line, **line["function"]}
        for line in api.ok("get", path, limit=1000)
    }


def edit(api, function, **fields):
    api.ok("post", "count/sizings", key=by_name(api)[function]["key"], **fields)


def csv(*lines):
    return SimpleUploadedFile("sheet.csv", "\n".join(lines).encode())


def shown(api, path):
    response = api.client.get(
        path if path.startswith("/") else f"/projects/{api.project.pk}/{path}"
    )
    assert response.status_code == 200
    return response.content.decode()
