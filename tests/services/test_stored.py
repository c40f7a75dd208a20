"""What each release stored, made by scripts/store-fixtures, must open in every later one."""

import json
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import quote

import pytest

from benchmarks._faults.site import Client, DexSite
from tests.services.stored import STORED, contents, found_by, listed, shell
from tests.services.stored_worksheets import WORKSHEET_KINDS, assert_worksheets_hold


@pytest.fixture(params=sorted(STORED.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_text())


@pytest.fixture
def site(tmp_path, light_install):
    return DexSite(tmp_path, {"web": ["serve", "--no-workers"]}, **light_install)


def assert_holds(site, release, expected):
    """An earlier release noted fewer kinds of things than a later one."""
    person = Client(site, expected["token"])
    found = contents(person)
    ids = dict(listed(person, "projects", "name", "id"))

    def functions_of(name):
        return person.call("GET", f"projects/{ids[name]}/functions?limit=1000")["results"]

    had_worksheets = release.name < "0.3"
    if had_worksheets:
        assert_worksheets_hold(found, expected["contents"], functions_of)
    for kind, noted in expected["contents"].items():
        if not (had_worksheets and kind in WORKSHEET_KINDS):
            assert found[kind] == noted
    for name, pk in ids.items():
        rows = expected["contents"]["projects"][name]["requirements"]
        assert texts_in_scope(person, f"projects/{pk}/documents") == [row[1] for row in rows]
        for row in rows[:3]:
            word = quote(max(row[1].split(), key=len))
            matches = person.call("GET", f"projects/{pk}/requirements?q={word}")["results"]
            assert row[1] in [match["text"] for match in matches]
    early_sizes = [early for (early,) in listed(person, "sizes", "early") if early]
    assert early_sizes
    for early in early_sizes:
        assert (early["basis"] == "unmeasured") == (early["rules"] == "nesma-indicative@1")


def texts_in_scope(person, documents):
    texts = []
    for (pk,) in listed(person, documents, "id"):
        passages = listed(person, f"{documents}/{pk}/passages", "text", "in_scope", "requirement")
        texts += [text for text, in_scope, row_id in passages if in_scope and row_id]
    return texts


def test_its_data_folder_opens(release, expected, site):
    shutil.unpack_archive(release / "data.zip", site.folder / "data")
    with site:
        assert_holds(site, release, expected)


def test_what_0_1_could_undo_can_still_be_undone(site):
    release = STORED / "0.1.1"
    shutil.unpack_archive(release / "data.zip", site.folder / "data")
    labelled = (
        'SELECT requirement_id, start, "end" FROM annotation_label'
        " JOIN annotation_annotation ON annotation_annotation.id = annotation_id"
        " WHERE requirement_id = 4"
    )
    assert site.query(labelled)  # Closing made them.
    # As if someone had rejected a name everywhere before the review was closed.
    changes = json.dumps({"4": [False, [], [[0, 1]], [], []]})
    with closing(sqlite3.connect(site.folder / "data/dex.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO annotation_bulkedit (id, name, changes, by_id, project_id)"
            " SELECT 1, 'a', ?, min(id), 1 FROM annotation_user",
            [changes],
        )
    with site:
        person = Client(site, json.loads((release / "expected.json").read_text())["token"])
        person.call("DELETE", "projects/1/review/closure")
        row = person.call("GET", "projects/1/requirements/4/annotation")
        assert (row["spans"], row["state"]) == ([], "open")
        person.call("DELETE", "projects/1/occurrences/1")
        assert site.query(labelled) == [(4, 0, 1)]


def test_its_backup_restores(release, expected, site, postgres):
    site.environment["DEX_DATABASE_URL"] = postgres.new_database()
    site.dex("restore", str(release / "backup.zip"))
    with site:
        assert_holds(site, release, expected)


STALE_LINKS = """
from annotation.counts.baselines.linking import changes_for
from annotation.counts.baselines.reading import baseline_for
from annotation.projects.models import Project
for project in Project.objects.all():
    for row in changes_for(baseline_for(project), list(project.functions.counted())):
        print(row.name)
"""


def test_work_goes_on_from_a_worksheet_of_0_2(site):
    release = STORED / "0.2.0"
    site.dex("restore", str(release / "backup.zip"))
    assert shell(site, STALE_LINKS) == ""
    with site:
        person = Client(site, json.loads((release / "expected.json").read_text())["token"])
        projects = dict(listed(person, "projects", "name", "id"))
        visits = f"projects/{projects['Clinic, visits']}"
        billing = f"projects/{projects['Clinic, billing']}"
        waiting = person.call("GET", f"{billing}/functions?show=waiting")["results"]
        lapsed = {each["name"] for each in waiting if each["verdict"]}
        assert lapsed == {"reminder", "Create reminder", "Delete invoice"}
        stored = listed(person, f"{billing}/functions", "name", "verdict", "support", "dets")
        assert ["refund", "confirmed", "out-of-scope", 51] in stored

        # A new version renames its own function in the baseline, and adds nothing again.
        before = dict(listed(person, f"{billing}/baseline", "name", "id"))
        own = dict(listed(person, f"{visits}/functions", "name", "id"))["Close visit"]
        person.call("POST", f"{visits}/functions/edits", functions=[own], name="End visit")
        draft = person.call("GET", f"{visits}/count")
        person.call("POST", f"{visits}/counts", **draft)
        before["End visit"] = before.pop("Close visit")
        assert dict(listed(person, f"{billing}/baseline", "name", "id")) == before

        # What is added is linked by the stems that the upgrade filled in.
        step = person.call("POST", f"{billing}/functions", name="Patients", kind="ILF")
        added = person.call("GET", f"{billing}/functions/{step['functions'][0]}")
        assert (added["change"], added["dets"]) == ("unchanged", 28)


def test_its_models_find_what_they_found(release, expected, site):
    for method, found in expected["found"].items():
        shutil.unpack_archive(release / f"model-{method}.zip", site.folder / method)
        assert found_by(site, site.folder / method, release / "rows.jsonl") == found
