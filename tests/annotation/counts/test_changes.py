"""A count follows what happens to its requirements, labels and application."""

from django.template.loader import render_to_string

from annotation.counts.unsigned import UnsignedCount
from tests.annotation.cast import (
    Api,
    make_project,
    new_version,
    save,
    verdict,
    work,
)
from tests.annotation.counts.story import (
    LENDING,
    by_name,
    csv,
    follow_up,
    reviewed,
    sign,
    size,
    specified,
)


def test_a_removed_requirement_leaves_the_count(cast, expert):
    reviewed(expert, "A clerk can create a [loan].", "A clerk can create a [voucher].")
    new_version(cast, "A clerk can create a loan.")
    assert list(by_name(expert)) == ["loan", "Create loan"]
    assert UnsignedCount(cast.project).obstacle == "1 file has no verdict yet."


def test_an_undone_import_leaves_the_count(project, expert):
    reviewed(expert, "A clerk can create a [voucher].")
    path = f"imports/{project.imports.get().pk}"
    expert.refused("delete", path, 409)
    expert.ok("delete", f"{path}?discard_work=true")
    work()
    assert size(expert) == 0


def test_relabelling_a_boundary_leaves_the_confirmed_file_to_its_expert(expert, project):
    reviewed(expert, "A clerk can create a merchant [loan].")
    save(expert, project.requirements.get(), "A clerk can create a [merchant loan].")
    work()
    verdict(expert, "merchant loan", "confirmed")
    expert.ok("post", "transactions/verdicts", all_open=True, verdict="confirmed")
    assert {"loan", "merchant loan"} < by_name(expert).keys()
    verdict(expert, "loan", "corrected", name="merchant loan")
    assert "loan" not in by_name(expert)


def test_a_transaction_goes_with_its_requirement(cast, expert):
    reviewed(expert, "A clerk can create a [loan].", "A clerk can delete a [loan].")
    new_version(cast, "A clerk can create a loan.")
    assert list(by_name(expert)) == ["loan", "Create loan"]


def test_a_later_project_does_not_make_the_first_an_enhancement(cast, expert, project):
    sign(reviewed(expert, *LENDING))
    sign(follow_up(cast, "A clerk can create a [voucher]."))
    draft = UnsignedCount(project)
    assert draft.is_signed
    assert not draft.count.has_baseline


def test_a_df_added_by_hand_counts_once(expert, project):
    specified(project, "A clerk can create a [voucher].")
    expert.ok("post", "count/functions", name="voucher", kind="ILF")
    verdict(expert, "voucher", "confirmed")
    assert [function.name for function in UnsignedCount(project).functions].count("voucher") == 1


def test_a_signature_waits_for_blind_and_disputed_rows(expert, colleague, project):
    rows = specified(
        project, "A clerk can create a [loan].", "A clerk can create a merchant voucher."
    )
    save(expert, rows[0], "A clerk can create a [loan].")
    expert.ok("patch", "", double_share=100)
    save(expert, rows[1], "A clerk can create a [merchant voucher].")
    save(colleague, rows[1], "A clerk can create a merchant [voucher].")
    work()
    verdict(expert, "loan", "confirmed")
    expert.ok("post", "transactions/verdicts", all_open=True, verdict="confirmed")
    assert "dispute" in UnsignedCount(project).obstacle
    assert "dispute" in expert.refused("post", "review/closure")


def test_an_application_cannot_be_made_twice(outsider):
    assert "exists" in outsider.refused(
        "post", "/projects", name="Phase two", application="lending"
    )


def test_a_project_moves_to_another_application_until_it_is_signed(cast, expert):
    sign(reviewed(expert, "A clerk can create a [loan]."))
    second = reviewed(
        Api(cast.expert, make_project(cast.expert, "Stray")), "A clerk can create a [loan]."
    )
    assert size(second) > 0
    second.ok("put", "application", name="Lending")
    assert size(second) == 0
    assert "signed" in expert.refused("put", "application", name="Stray")


def test_a_near_name_in_the_baseline_is_offered(cast, expert):
    sign(reviewed(expert, "A clerk can create a [merchant loan template]."))
    second = follow_up(cast, "A clerk can create a [loan template].")
    file = second.project.functions.files().get()
    panel = {"project": second.project, "function": file, "roles": ["expert"]}
    assert "merchant loan template" in render_to_string("counts/baselines/link.html", panel)
    assert not render_to_string("counts/baselines/link.html", panel | {"roles": []}).strip()
    verdict(second, "loan template", "merged", name="merchant loan template")
    assert size(second) == 4


def test_a_second_version_enters_a_baseline_imported_meanwhile(cast, expert, project):
    sign(reviewed(expert, "A clerk can create a [loan]."))
    path = f"/applications/{project.application_id}/baseline"
    expert.ok("post", path, file=csv("Function name,Type", "loan,ILF", "vouchers,ILF"))
    expert.ok("post", "functions", name="voucher", kind="ILF")
    expert.ok("post", "functions", name="Create voucher", kind="EI")
    sign(expert)
    # The sheet stands for the first version, and does not have "Create loan".
    names = [each["name"] for each in expert.ok("get", path)]
    assert names == ["loan", "voucher", "Create voucher"]
    assert size(follow_up(cast, "A clerk can create a [voucher].")) == 0
