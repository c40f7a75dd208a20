import pytest

from counting.sheets import read_count_sheet
from tests.annotation.cast import work
from tests.annotation.counts.story import (
    LENDING,
    by_name,
    edit,
    reviewed,
    seen,
    shown,
    sign,
    size,
    specified,
)


def baseline(api):
    functions = api.ok("get", f"/applications/{api.project.application_id}/baseline")
    return [function["name"] for function in functions]


def test_types_are_drafted_and_the_expert_corrects_them(expert):
    lines = by_name(reviewed(expert, *LENDING))
    assert lines["loan application"]["kind"] == "ILF"
    assert [lines["credit rating"][key] for key in ("kind", "owner")] == [
        "EIF",
        "finance system",
    ]
    assert size(expert) == 10 + 7 + 4 + 4
    expert.ok("patch", "count", rules="ifpug-4.3.1@1", uses_vaf=True, vaf=[3] * 14)
    edit(expert, "loan application", dets=60, refs=2)
    assert expert.ok("get", "count")["totals"]["adjusted"] == pytest.approx((15 + 5 + 4 + 4) * 1.07)
    expert.ok("post", "count/sizings/reset", key=lines["loan application"]["key"])
    assert size(expert) == 7 + 5 + 4 + 4
    assert "cannot become" in expert.refused(
        "post", "count/sizings", key=lines["credit rating"]["key"], kind="EI"
    )


def test_cost_follows_each_factor_and_a_bad_one_changes_nothing(expert):
    reviewed(expert, *LENDING).ok(
        "patch", "count", stage="1", productivity="8", hours_per_month=200, monthly_rate=1000
    )
    assert expert.ok("get", "count")["totals"]["cost"] == 1000
    assert "not a number" in expert.refused("patch", "count", stage="soon", purpose="Lost")
    assert "cannot be" in expert.refused("patch", "count", hours_per_month="0")
    assert expert.ok("get", "count")["totals"]["cost"] == 1000
    assert "CSBMK 2025-10" in shown(expert, "count/terms/")


def test_nothing_unjudged_or_unseen_is_signed(project, expert):
    specified(project, *LENDING)
    assert "2 files have no verdict" in expert.refused("post", "counts", **seen(expert))
    expert.ok(
        "post",
        "review/verdicts",
        items=[item.pk for item in project.names.all()],
        verdict="confirmed",
    )
    assert "2 transactions have no verdict" in expert.refused("post", "counts", **seen(expert))
    expert.ok("post", "transactions/verdicts", all_open=True, verdict="confirmed")
    looked_at = seen(expert)
    edit(expert, "credit rating", kind="ILF")
    assert "count has changed" in expert.refused("post", "counts", 409, **looked_at)
    assert sign(expert)["size"] == 28
    assert "Nothing has changed" in expert.refused("post", "counts", **seen(expert))


def test_a_signed_count_stays_and_a_new_version_shows_its_differences(project, expert):
    sign(reviewed(expert, *LENDING))
    edit(expert, "credit rating", kind="ILF")
    expert.ok("post", "count/functions", name="Load old loans", kind="EI", change="conversion")
    assert (sign(expert)["size"], expert.ok("get", "counts/1")["size"]) == (32, 25)
    report = shown(expert, "counts/2/")
    assert "Type: EIF → ILF" in report
    assert "New in this version" in report
    assert "Load old loans" not in baseline(expert)
    with pytest.raises(TypeError):
        project.counts.first().save()
    assert project.events.filter(action="sign").count() == 2


def test_what_it_rests_on_cannot_be_undone_but_later_imports_can(project, expert):
    sign(reviewed(expert, *LENDING))
    first = project.imports.get()
    specified(project, "A late [memo].")
    expert.ok("delete", f"imports/{project.imports.first().pk}")
    work()
    assert "signed count" in expert.refused("delete", f"imports/{first.pk}?discard_work=true")


def test_the_workbook_reads_back(project, expert, tmp_path):
    sign(reviewed(expert, *LENDING))
    (tmp_path / "count.xlsx").write_bytes(expert.ok("get", "counts/1/export"))
    functions = read_count_sheet(tmp_path / "count.xlsx").functions
    assert sum(function.claimed for function in functions) == 25
    assert functions[0].reference == "passage 1; passage 2"
    assert project.events.first().action == "export"
