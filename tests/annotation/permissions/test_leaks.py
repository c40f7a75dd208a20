"""Nothing of one project reaches someone whom the manual does not name."""

import io
import re
import zipfile

from annotation.projects.team import set_roles
from tests.annotation.cast import Api, work
from tests.annotation.counts.story import by_name, reviewed, sign
from tests.annotation.permissions.planted import MARKERS, SIBLING_ROWS, plant, sheet
from tests.annotation.permissions.table import ANYONE, MEMBERS
from tests.annotation.permissions.test_routes import PATTERNS, ROUTES, attempt, world_for

MARKER = re.compile("|".join(MARKERS))
# What the plain call of each route does not show.
OTHER_VIEWS = [
    *(route._replace(values={"kind": "word"}) for route in ROUTES if "dictionary" in route.name),
    *(route._replace(values={"format": "xlsx"}) for route in ROUTES if "export" in route.name),
]
CALLS = ROUTES + OTHER_VIEWS


def text_of(response, content):
    """With its headers, and a workbook's sheets unpacked."""
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b" ".join(map(archive.read, archive.namelist()))
    return f"{response.headers} {content.decode(errors='replace')}".lower()


def markers_seen(user, world, routes):
    """Gives each marker with a route that shows it."""
    seen = {}
    for route in routes:
        for marker in MARKER.findall(text_of(*attempt(user, route, world))):
            seen[marker] = f"{route.method} {route.name}"
    return seen


def count_the_sibling(cast):
    """It lists, changes and signs functions that the planted project gave the baseline."""
    expert = Api(cast.expert, cast.project)
    developer = Api(cast.developer, cast.project)
    claims = sheet("list.csv", "voucher,ILF", "credit rating,EIF", "Create voucher,EI")
    developer.ok("post", "list/sheet", file=claims)
    developer.ok("post", "list/hand-in")
    reviewed(expert, *SIBLING_ROWS)
    for line in by_name(expert).values():
        if line["change"] == "unchanged":
            expert.ok("post", "count/sizings", key=line["key"], change="changed")
    work()
    sign(expert)


def test_no_route_shows_a_marker_to_anyone_whom_the_manual_does_not_name(cast):
    own = world_for(cast, cast.expert)
    # These stand-ins would hide the real baseline.
    cast.project.counts.all().delete()
    cast.project.application.sheets.all().delete()
    author, planted = plant(cast)
    count_the_sibling(cast)
    team = {"by": cast.admin, "project": author.project, "username": "outsider"}
    set_roles(roles=["expert"], **team)
    set_roles(roles=[], **team)

    theirs = own | planted
    reading = [route for route in CALLS if route.method == "get"]
    member = author.project.memberships.first().user
    assert set(markers_seen(member, theirs, reading)) == set(MARKERS)

    in_a_project = [
        route for route in CALLS if "project_id" in PATTERNS[route.name].pattern.converters
    ]
    leaks = []
    for who in sorted(ANYONE):
        user = getattr(cast, who, None)
        seen = markers_seen(user, theirs, CALLS)
        if who in MEMBERS:
            seen |= markers_seen(user, own, in_a_project)
        leaks += [(who, *each) for each in seen.items() if who not in MARKERS[each[0]]]
    assert leaks == []


def test_a_project_keeps_its_own_words_and_the_baseline_its_names(cast, expert, manager):
    plant(cast)
    baseline = f"/applications/{cast.project.application_id}/baseline"
    before = {row["name"]: row for row in expert.ok("get", baseline)}
    reviewed(expert, *SIBLING_ROWS)
    lines = by_name(manager)
    assert "zq" not in str(lines)
    assert lines["voucher"]["change"] == lines["Create voucher"]["change"] == "unchanged"
    known = {row["name"] for row in expert.ok("get", "baseline")}
    assert {"zqname ledger", "Create zqtransaction"} < known
    for name in ("voucher", "Create voucher", "credit rating"):
        # The dialog sends the words that it showed.
        shown = {"key": lines[name]["key"], "name": name, "owner": lines[name]["owner"]}
        expert.ok("post", "count/sizings", change="changed", dets=9, **shown)
    sign(expert)
    after = {row["name"]: row for row in expert.ok("get", baseline)}
    assert after.keys() - before.keys() == {"Print voucher", "View credit rating"}
    for name in ("zqname ledger", "Create zqtransaction", "credit rating"):
        assert after[name] == before[name] | {
            "dets": 9,
            "refs": 1,
            "aliases": after[name]["aliases"],
        }
        assert set(after[name]["aliases"]) - {"Create voucher"} == set(before[name]["aliases"])
    assert "Nothing has changed" in expert.ok("get", "count")["obstacle"]
