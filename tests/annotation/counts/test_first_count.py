"""What a new project's report says when nobody has chosen: its rule set and its names."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.projects.models import Application, Project
from tests.annotation.cast import Api, work
from tests.annotation.counts.story import LENDING, reviewed, seen, shown, sign, size, specified

CHINESE = "仓管员可以新增[入库单]。"
SPECIFICATION = """# Harbour Portal: Requirements Specification

## 1. Berths

A clerk can add a berth.
"""


def opened(cast, made):
    return Api(cast.expert, Project.objects.get(pk=made["id"]))


def created(cast, name, **fields):
    return opened(cast, Api(cast.expert).ok("post", "/projects", name=name, **fields))


def dropped(cast, text=SPECIFICATION):
    file = SimpleUploadedFile("srs_v3 final.md", text.encode())
    return opened(cast, Api(cast.expert).ok("post", "/projects/from-file", file=file))


def rules(api):
    return api.ok("get", "count")["rules"]


def names(api):
    project = api.ok("get", "")
    return project["name"], project["application"]["name"]


def test_english_documents_start_on_nesma_and_their_report_cites_no_chinese_standard(cast):
    api = reviewed(created(cast, "贷款"), *LENDING)
    assert (rules(api), size(api)) == ("nesma-estimated@1", 7 + 5 + 4 + 4)
    sign(api)
    assert "GB/T" not in shown(api, "counts/1/")


def test_the_first_document_decides_even_after_notes_were_saved(cast):
    api = created(cast, "WMS")
    api.ok("patch", "count", purpose="A bid")
    assert rules(api) == "nesma-estimated@1"
    specified(api.project, CHINESE)
    assert rules(api) == "cn-estimated@1"
    specified(api.project, *LENDING)
    assert rules(api) == "cn-estimated@1"


def test_a_rule_set_that_was_chosen_before_any_document_stays(cast):
    api = created(cast, "WMS")
    api.ok("patch", "count", purpose="A bid")
    api.ok("patch", "count", rules="nesma-estimated@1")
    specified(api.project, CHINESE)
    assert rules(api) == "nesma-estimated@1"


@pytest.mark.parametrize("chosen", ["cn-estimated@1", "sfp@1"])
def test_an_application_keeps_its_rule_set_in_its_next_project(cast, expert, chosen):
    expert.ok("patch", "count", rules=chosen)
    api = created(cast, "Phase two", application="Lending")
    specified(api.project, *LENDING)
    expert.ok("patch", "count", rules="ifpug-4.3.1@1")
    assert rules(api) == chosen


def test_a_dropped_file_names_its_project_by_its_title(cast):
    first = dropped(cast)
    second = dropped(cast)
    work()
    assert names(first) == ("Harbour Portal", "Harbour Portal")
    assert names(second) == ("Harbour Portal", "Harbour Portal (2)")
    assert not Application.objects.filter(name__startswith="srs").exists()


def test_what_an_expert_chose_during_the_import_stays(cast):
    renamed = dropped(cast)
    renamed.ok("patch", "", name="Ours")
    moved = dropped(cast)
    moved.ok("put", "application", name="Lending")
    work()
    assert names(renamed) == ("Ours", "srs_v3 final")
    assert names(moved) == ("Harbour Portal", "Lending")


def test_an_expert_corrects_the_names_while_signing(cast):
    api = reviewed(created(cast, "srs_v3"), *LENDING)
    corrected = {"project_name": "First release", "application_name": "Loan desk"}
    api.ok("post", "counts", **seen(api), **corrected)
    assert names(api) == ("First release", "Loan desk")
    record = api.project.counts.get().recorded
    assert (record.project, record.application) == ("First release", "Loan desk")
    assert "Nothing has changed" in api.ok("get", "count")["obstacle"]


def test_a_name_that_is_taken_signs_and_renames_nothing(cast):
    api = reviewed(created(cast, "srs_v3"), *LENDING)
    corrected = {"project_name": "First release", "application_name": "lending"}
    assert "Another application" in api.refused("post", "counts", **seen(api), **corrected)
    assert names(api) == ("srs_v3", "srs_v3")
    assert not api.project.counts.exists()


def test_only_a_lead_renames_an_application_that_is_in_use(cast, expert, manager):
    path = f"/applications/{cast.project.application_id}"
    manager.refused("put", path, 403, name="Loans")
    expert.ok("put", path, name="Loans")
    created(cast, "Phase two", application="Loans")
    expert.refused("put", path, 403, name="Credit")
    reviewed(expert, *LENDING).refused("post", "counts", 403, **seen(expert), application_name="A")


def test_the_report_has_the_analysts_full_name(cast, expert):
    reviewed(expert, *LENDING)
    expert.ok("post", "counts", **seen(expert), analyst="Ann Example")
    assert expert.ok("get", "/me")["full_name"] == "Ann Example"

    expert.ok("put", "/me", full_name="Ann Sample")
    expert.ok("post", "counts", **seen(expert), purpose="An audit")
    assert "Ann Example" in shown(expert, "counts/1/")
    assert "Ann Sample" in shown(expert, "counts/2/")
    assert expert.ok("get", "counts/2")["signed_by"] == "expert"
