"""Every route that writes either refuses a stale write, or has a reason why none can do harm."""

from typing import NamedTuple

import pytest
from django.apps import apps
from django.urls import resolve, reverse
from lxml import html

from annotation.training.models import ModelVersion
from tests.annotation.cast import Api, work
from tests.annotation.permissions.test_routes import PATTERNS, ROUTES, attempt, world_for


class Rivals(NamedTuple):
    """Two writes to the same part, and the route that gives the revision which both start from."""

    who: str
    read: str
    theirs: dict
    mine: dict
    theirs_by: tuple | None = None


NAME = {"items": ["{item_id}"]}
SECTION = {"section": "{section_id}"}
STEP = {"keys": ["{step_key}"]}
REJECTED = {"verdict": "rejected", "reason": "other", "note": "Not ours"}
FILE = {"functions": ["{function_id}"]}
ALIAS = {"names": ["{alias_id}"]}
EDIT = ("post", "api:function-edits")
JUDGE = ("post", "api:function-verdicts")
SIZE = ("post", "api:sizings")
PIN = ("put", "api:pin")
EDITS = {
    ("patch", "api:project"): Rivals("expert", "project", {"name": "A"}, {"name": "B"}),
    ("put", "api:move-project"): Rivals("expert", "project", {"name": "A"}, {"name": "B"}),
    ("put", "api:guide"): Rivals("expert", "guide", {"guide": "A"}, {"guide": "B"}),
    ("put", "api:application"): Rivals("lead", "applications", {"name": "A"}, {"name": "B"}),
    ("put", "api:me"): Rivals("expert", "me", {"full_name": "A"}, {"full_name": "B"}),
    ("patch", "api:user"): Rivals("admin", "users", {"is_active": False}, {"is_active": True}),
    ("post", "api:members"): Rivals(
        "expert",
        "members",
        {"username": "colleague", "roles": ["expert", "manager"]},
        {"username": "colleague", "roles": ["expert", "developer"]},
    ),
    ("patch", "api:import"): Rivals("expert", "import", {"encoding": "gbk"}, {"encoding": "big5"}),
    ("post", "api:questions"): Rivals(
        "expert",
        "questions",
        {"questions": ["{question_key}"], "outcome": "dismissed"},
        {"questions": ["{question_key}"], "outcome": "answered", "text": "By hand"},
    ),
    ("post", "api:scope"): Rivals(
        "expert", "outline", SECTION | {"scope": "out"}, SECTION | {"scope": "in"}
    ),
    ("post", "api:assignments"): Rivals(
        "manager", "assignments", {"experts": ["expert"]}, {"experts": ["colleague"]}
    ),
    ("post", "api:verbs"): Rivals(
        "expert", "verbs", {"verb": "frob", "action": "add"}, {"verb": "frob", "action": "delete"}
    ),
    ("put", "api:recipe"): Rivals("lead", "models", {"method": "dex"}, {"method": "crf"}),
    PIN: Rivals("lead", "models", {"number": 1}, {"number": 2}),
    ("delete", "api:pin"): Rivals("lead", "models", {"number": 1}, {}, PIN),
    ("post", "api:verdicts"): Rivals(
        "expert", "items", NAME | REJECTED, NAME | {"verdict": "confirmed"}
    ),
    ("post", "api:items"): Rivals(
        "expert",
        "items",
        NAME | REJECTED,
        {"name": "{item_name}", "anyway": True},
        ("post", "api:verdicts"),
    ),
    ("post", "api:decisions"): Rivals(
        "developer", "items", NAME | {"decision": "rejected"}, NAME | {"decision": "accepted"}
    ),
    ("post", "api:added-names"): Rivals(
        "developer",
        "items",
        NAME | {"decision": "rejected"},
        {"name": "{item_name}"},
        ("post", "api:decisions"),
    ),
    ("post", "api:transaction-verdicts"): Rivals(
        "expert", "transactions", STEP | REJECTED, STEP | {"verdict": "confirmed"}
    ),
    ("post", "api:transaction-decisions"): Rivals(
        "developer",
        "transactions",
        STEP | {"decision": "rejected"},
        STEP | {"decision": "accepted"},
    ),
    ("patch", "api:price-profile"): Rivals("lead", "prices", {"name": "A"}, {"name": "B"}),
    JUDGE: Rivals("expert", "stored-functions", FILE | REJECTED, FILE | {"verdict": "confirmed"}),
    ("post", "api:function-decisions"): Rivals(
        "developer",
        "stored-functions",
        FILE | {"decision": "rejected"},
        FILE | {"decision": "accepted"},
    ),
    ("post", "api:function-merges"): Rivals(
        "expert", "stored-functions", FILE | REJECTED, FILE | {"into": "{other_file_id}"}, JUDGE
    ),
    EDIT: Rivals("expert", "stored-functions", FILE | {"dets": 4}, FILE | {"dets": 5}),
    ("post", "api:function-resets"): Rivals(
        "expert", "stored-functions", FILE | {"dets": 4}, FILE, EDIT
    ),
    ("post", "api:function-pastes"): Rivals(
        "expert",
        "stored-functions",
        FILE | {"dets": 4},
        {"rows": [{"function": "{function_id}", "dets": 5}]},
        EDIT,
    ),
    ("post", "api:function-splits"): Rivals(
        "expert",
        "stored-functions",
        FILE | {"name": "bills"},
        {"function": "{function_id}", "parts": [{"name": "notes"}, {"name": "slips"}]},
        EDIT,
    ),
    ("post", "api:name-moves"): Rivals(
        "expert",
        "items",
        ALIAS | {"to": "{function_id}", "role": "field"},
        ALIAS | {"to": "{function_id}", "role": "subgroup"},
    ),
    ("post", "api:function-links"): Rivals(
        "expert",
        "stored-functions",
        {"function": "{function_id}", "baseline": "{baseline_id}"},
        {"function": "{function_id}", "baseline": None},
    ),
    ("patch", "api:count"): Rivals("expert", "count", {"scope": "A"}, {"scope": "B"}),
    SIZE: Rivals(
        "expert", "functions", {"key": "{df_key}", "dets": 4}, {"key": "{df_key}", "dets": 5}
    ),
    ("post", "api:sizing-reset"): Rivals(
        "expert", "functions", {"key": "{df_key}", "dets": 4}, {"key": "{df_key}"}, SIZE
    ),
}
# Routes that take no `revision` of this kind, by the reason why an older page overwrites nothing.
OTHERS = {
    "It names the state that it starts from, and any other is a 409.": (
        "put annotation, post counts, post settlement, post undo-step"
    ),
    "It only adds.": (
        "post prices,"
        " post tokens, post invitations, post project-invitations, post password-link,"
        " post projects, post project-from-file,"
        " post comments, post imports, post dictionary, post project-dictionary,"
        " post list, post hand-in, post functions, post baseline, post stored-functions,"
        " post function-proposals, post citations, post finding-keeps"
    ),
    "It removes the one thing that its path names.": (
        "delete price-profile,"
        " delete token, delete project-invitation, delete project, delete deleted-project,"
        " delete import, delete dictionary-entry, delete project-dictionary-entry, delete entry,"
        " delete baseline-sheet, delete bulk-edit, delete citation"
    ),
    "It starts or ends work, on whatever is stored by then.": (
        "post cancel-job, post cancel-any-job, post restore-project, post start-import, post next,"
        " post versions, post transactions, post closure, delete closure, post function-draft"
    ),
    "It is a command that holds no value which the page had read.": (
        "post occurrences, post module-moves, post list-sheet, post project-baseline"
    ),
    "It stores nothing.": "post list-sheet-preview, post baseline-preview, post grid-clipboard",
}


def handlers():
    for name, pattern in PATTERNS.items():
        for method in ("post", "put", "patch", "delete"):
            if name.startswith("api:") and hasattr(pattern.callback.view_class, method):
                yield (method, name), getattr(pattern.callback.view_class, method)


def address(name, world):
    return reverse(name, kwargs={part: world[part] for part in PATTERNS[name].pattern.converters})


def filled(value, world):
    if isinstance(value, list):
        return [filled(each, world) for each in value]
    if isinstance(value, dict):
        return {key: filled(each, world) for key, each in value.items()}
    if isinstance(value, str) and value.startswith("{"):
        return world[value.strip("{}")]
    return value


def tables():
    return {
        model.__name__: list(model._base_manager.order_by("pk").values_list())
        for model in apps.get_app_config("annotation").get_models()
    }


@pytest.fixture
def world(cast):
    world = world_for(cast, cast.expert)
    cast.project.counts.all().delete()  # A signed count would keep it from moving.
    first = ModelVersion.objects.get()
    ModelVersion.objects.create(language="en", number=2, summary={}, file=first.file.name)
    work()
    version = cast.project.imports.get(document=world["document_id"])
    section = version.sections.create(number=0, depth=1, title="Memos", first=1, last=1)
    return world | {
        "section_id": section.pk,
        "item_name": cast.project.names.get(pk=world["item_id"]).text,
        "alias_id": cast.project.names.get(role="alias").pk,
    }


def test_no_writing_route_is_left_out():
    """A new route that overwrites anything declares `edits`, and gets a row in `EDITS`."""
    others = set()
    for listed in OTHERS.values():
        for route in listed.split(", "):
            method, name = route.split()
            others.add((method, f"api:{name}"))
    assert {route for route, handler in handlers() if handler.edits} == set(EDITS)
    assert {route for route, handler in handlers() if not handler.edits} == others


@pytest.mark.parametrize("route", EDITS, ids=" ".join)
def test_a_stale_write_is_refused_with_both_versions(cast, world, route):
    rivals = EDITS[route]
    client = Api(getattr(cast, rivals.who)).client

    def send(route, body, revision):
        method, name = route
        url = address(name, world)
        if method == "delete":
            return client.delete(f"{url}?revision={revision}")
        values = {key: filled(value, world) for key, value in body.items()}
        return getattr(client, method)(url, values | {"revision": revision}, "json")

    answer = client.get(address(f"api:{rivals.read}", world)).json()
    revision = revision_in(answer, cast)
    assert send(rivals.theirs_by or route, rivals.theirs, revision).status_code < 300

    before = tables()
    refusal = send(route, rivals.mine, revision)
    assert refusal.status_code == 409
    assert tables() == before
    error = refusal.json()["error"]
    assert error["clashes"]
    assert all(clash["label"] and clash["saved"] != clash["yours"] for clash in error["clashes"])

    assert send(route, rivals.mine, error["revision"]).status_code < 300
    assert tables() != before
    # A program that sends no revision works as it always has.
    assert send(rivals.theirs_by or route, rivals.theirs, "").status_code < 300


def revision_in(answer, cast):
    """Of the one row that the rivals write to, or else of all the rows."""
    rows = answer.get("results", [answer])
    marks = {"username": "colleague", "language": "en", "name": cast.project.application.name}
    own = [row for row in rows if marks.items() & row.items()]
    return ",".join(row["revision"] for row in own or rows)


@pytest.mark.parametrize("who", ["expert", "developer", "admin", "lead"])
def test_whatever_edits_in_a_page_has_a_revision(cast, world, who):
    editors = []
    for route in ROUTES:
        if route.method != "get" or route.name.startswith("api") or who not in route.allowed:
            continue
        response, content = attempt(getattr(cast, who), route, world)
        if not (content.strip() and response["Content-Type"].startswith("text/html")):
            continue
        page = html.fromstring(content)
        for method in ("post", "put", "patch", "delete"):
            for sender in page.xpath(f"//*[@hx-{method}]"):
                view = resolve(sender.get(f"hx-{method}").partition("?")[0]).func.view_class
                if getattr(view, method).edits:
                    has_revision = bool(sender.xpath("ancestor-or-self::*[@data-revision]"))
                    editors.append((route.name, view.__name__, has_revision))
    assert editors
    assert [editor for editor in editors if not editor[-1]] == []
