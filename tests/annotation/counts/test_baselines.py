"""A project is counted against what its application has, and signing moves that on."""

import pytest

from annotation.counts.baselines.models import BaselineEntry, BaselineLayer
from annotation.jobs.queries import unfinished_jobs
from annotation.projects.team import grant_roles
from tests.annotation.cast import Api, make_project, work
from tests.annotation.counts.story import (
    LENDING,
    by_name,
    csv,
    edit,
    follow_up,
    reviewed,
    seen,
    shown,
    sign,
    size,
    specified,
)
from tests.annotation.functions.shop import Hands, open_shop

NEXT = ("A clerk can view the [loan applications].", "A clerk can add a [guarantee].")


def path_of(api):
    return f"/applications/{api.project.application_id}/baseline"


def baseline(api):
    return {function["name"]: function for function in api.ok("get", path_of(api))}


def import_sheet(api, *rows):
    sheet = api.ok("post", path_of(api), file=csv("Function name,Type,DET,RET/FTR", *rows))
    work()
    return sheet


def link(hands, name, known):
    function_id = known and baseline(hands.api)[known]["id"]
    return hands.api.ok("post", "functions/links", function=hands[name]["id"], baseline=function_id)


def bring_in(hands, known, change):
    return hands.api.ok(
        "post", "baseline", baseline=baseline(hands.api)[known]["id"], change=change
    )


def sized(hands, name):
    return tuple(hands[name][column] for column in ("change", "kind", "dets", "refs"))


@pytest.fixture
def shop(expert):
    import_sheet(expert, "Customers,EIF,30,2", "purchase,ILF,12,1", "View order,EQ,5,1")
    return open_shop(expert)


def test_a_deleted_project_follows_the_baseline_only_once_it_is_restored(cast, expert, admin):
    hands = open_shop(expert)
    other = Api(cast.expert, make_project(cast.expert, "Next", application="Lending"))
    expert.ok("delete", "")
    import_sheet(other, "Customers,EIF,30,2")
    assert not unfinished_jobs(kind="link").exists()

    admin.ok("post", f"/deleted-projects/{expert.project.pk}/restore")
    work(only=["link"])
    assert sized(hands, "customer") == ("unchanged", "EIF", 30, 2)


def test_in_an_enhancement_what_the_baseline_has_is_worth_0_until_it_is_changed(cast, expert):
    sign(reviewed(expert, *LENDING))
    second = follow_up(cast, *NEXT)
    assert (size(second), second.ok("get", "count")["type"]) == (14, "enhancement")
    edit(second, "loan applications", change="changed")
    second.ok("post", "count/functions", name="Credit rating", kind="EIF", change="deleted")
    assert second.ok("get", "count")["totals"]["by_change"] == {
        **{"added": 14, "changed": 10, "deleted": 7},
        **{"unchanged": 0, "conversion": 0},
    }
    sign(second)
    assert sorted(baseline(expert)) == [
        *("Add guarantee", "Create loan application", "View loan application"),
        *("guarantee", "loan application"),
    ]


def test_the_next_project_starts_from_the_signed_terms_and_knows_a_renamed_transaction(
    cast, expert
):
    reviewed(expert, *LENDING).ok(
        "patch", "count", stage=1, productivity=174, monthly_rate=10, other_costs=7
    )
    edit(expert, "View loan application", name="Loan overview")
    assert sign(expert)["cost"] == 257
    expert.ok("patch", "count", monthly_rate=99)
    second = follow_up(cast, *NEXT)
    second.ok("post", "count/functions", name="credit rating", kind="EIF", change="added")
    assert by_name(second)["View loan applications"]["change"] == "unchanged"
    assert "Loan overview" in shown(second, "count/baseline/")
    assert second.ok("get", "count")["totals"]["cost"] == 140


def test_two_projects_cannot_both_add_one_function(cast, expert):
    reviewed(expert, *LENDING)
    second = follow_up(cast, *NEXT)
    looked_at = seen(second)
    assert size(second) == 28
    sign(expert)
    assert "baseline has moved" in second.refused("post", "counts", 409, **looked_at)
    assert "Comparing with the baseline" in second.ok("get", "count")["obstacle"]
    work()
    assert sign(second)["size"] == 14
    # Nor can the first, in a later version, add what the second has added since.
    expert.ok("post", "items", name="guarantee")
    work()
    assert (size(expert), by_name(expert)["guarantee"]["change"]) == (25, "unchanged")


def test_a_sheet_is_a_baseline_that_can_be_undone_until_a_count_rests_on_it(project, expert):
    path = f"/applications/{project.application_id}/baseline"
    rows = (
        "Function name,Type",
        "Loan applications,ILF",
        "Loan application data,ILF",
        "View loan application,EQ",
    )
    sheet = expert.ok("post", path, file=csv(*rows))
    assert "counts once" in sheet["warnings"][0]
    assert size(reviewed(expert, *LENDING)) == 7 + 4
    expert.ok("delete", f"{path}/{sheet['id']}")
    work()
    assert size(expert) == 25
    assert "header" in expert.refused("post", path, file=csv("a,b", "1,2"))
    sheet = expert.ok("post", path, file=csv(*rows))
    work()
    sign(expert)
    assert "signed count" in expert.refused("delete", f"{path}/{sheet['id']}")
    assert len(baseline(expert)) == 4


def test_a_linked_row_has_the_baselines_sizes_and_its_own_words(shop):
    assert sized(shop, "customer") == ("unchanged", "EIF", 30, 2)
    assert shop["customer"]["baseline"] == baseline(shop.api)["Customers"]["id"]
    assert not shop["customer"]["is_waiting"]


def test_a_query_of_the_same_file_is_a_new_function(shop, developer):
    before = shop.size()
    shop.add("EQ", "Search orders")
    developer.ok("post", "list/sheet", file=csv("Function name,Type", "List orders,EQ"))
    developer.ok("post", "list/hand-in")
    assert shop["Search orders"]["change"] == shop["List orders"]["change"] == "added"
    assert shop.size() == before + 4 + 4


def test_one_function_of_the_baseline_makes_only_one_row_unchanged(shop):
    shop.add("ILF", "customer record")
    assert shop["customer record"]["change"] == "added"
    assert "that function already" in shop.api.refused(
        "post",
        "functions/links",
        function=shop["customer record"]["id"],
        baseline=shop["customer"]["baseline"],
    )


def test_an_expert_links_and_unlinks_and_no_job_overrules_that(shop):
    before = shop.size()
    step = link(shop, "order", "purchase")
    assert (sized(shop, "order"), shop.size()) == (("unchanged", "ILF", 12, 1), before - 10)
    shop.undo(step)
    assert (sized(shop, "order"), shop.size()) == (("added", "ILF", None, None), before)

    link(shop, "order", "purchase")
    link(shop, "customer", None)
    import_sheet(shop.api, "customer,EIF,30,2", "purchases,ILF,14,1")
    assert sized(shop, "customer") == ("added", "ILF", None, None)
    assert sized(shop, "order") == ("unchanged", "ILF", 14, 1)


def test_a_moved_baseline_keeps_an_edit_and_the_edit_can_still_be_undone(shop):
    step = shop.edit("customer", change="changed", dets=33)
    import_sheet(shop.api, "Customers,EIF,31,3")
    assert sized(shop, "customer") == ("changed", "EIF", 33, 3)
    shop.undo(step)
    assert sized(shop, "customer") == ("unchanged", "EIF", 31, 3)


def test_a_link_that_a_rename_or_a_merge_made_is_undone_with_it(shop):
    for step in (
        lambda: shop.edit("order", name="Purchase"),
        lambda: shop.merge("customer", "order"),
    ):
        order = shop["order"]
        taken = step()
        assert shop.api.ok("get", f"functions/{order['id']}")["change"] == "unchanged"
        shop.undo(taken)
        assert shop["order"] == order


def test_a_function_is_brought_in_as_changed_or_deleted(shop):
    before = shop.size()
    step = bring_in(shop, "View order", "deleted")
    bring_in(shop, "Customers", "changed")
    assert sized(shop, "View order") == ("deleted", "EQ", 5, 1)
    assert sized(shop, "customer") == ("changed", "EIF", 30, 2)
    assert shop.size() == before + 4 + 7
    assert bring_in(shop, "Customers", "changed") is None
    shop.undo(step)
    assert "View order" not in shop.functions()


def test_ids_outlast_signatures_and_renames_on_either_side(cast, shop):
    ids = {name: function["id"] for name, function in baseline(shop.api).items()}
    link(shop, "order", "purchase")
    shop.edit("order", change="changed", dets=13)
    shop.edit("customer", name="buyer", change="changed")
    bring_in(shop, "View order", "deleted")
    shop.confirm_all()
    sign(shop.api)
    first = baseline(shop.api)
    assert (first["purchase"]["id"], first["purchase"]["dets"]) == (ids["purchase"], 13)
    assert first["purchase"]["aliases"] == ["order"]
    assert first["buyer"]["id"] == ids["Customers"]
    assert first.keys().isdisjoint(["View order", "Customers", "order"])

    later = Hands(follow_up(cast, "A clerk can view an [order line]."))
    shop.edit("order line", name="position")
    shop.reject("Place order")
    sign(shop.api)
    work()
    second = baseline(shop.api)
    assert second["position"]["id"] == first["order line"]["id"] == later["order line"]["baseline"]
    assert first.keys() - second.keys() == {"order line", "Place order"}
    assert sized(shop, "position")[0] == "added"
    assert shop["View order"]["baseline"] == ids["View order"]


def test_a_new_version_does_not_overwrite_what_a_later_project_changed(cast, expert):
    sign(reviewed(expert, *LENDING))
    second = follow_up(cast, *NEXT)
    edit(second, "loan applications", change="changed", dets=9)
    sign(second)
    work()
    edit(expert, "loan application", dets=4)
    sign(expert)
    assert baseline(expert)["loan application"]["dets"] == 9


def test_only_experts_see_the_baselines_names(cast, shop, manager, developer):
    link(shop, "order", "purchase")
    developer.ok("post", "list/hand-in")
    assert [each["name"] for each in shop.api.ok("get", "baseline", q="PURCH")] == ["purchase"]
    assert "purchase" in shown(shop.api, "count/baseline/")
    assert "View order" not in shown(shop.api, f"count/baseline/?function={shop['order']['id']}")
    for api in (manager, developer):
        api.refused("get", "baseline", 403)
        for path in ("functions", "transactions", "items"):
            assert "purchase" not in str(api.ok("get", path))
    assert "purchase" not in shown(manager, "history/")


def test_a_developers_sheet_may_change_a_function_but_not_add_it_again(cast, expert):
    sign(reviewed(expert, *LENDING))
    second = Api(cast.expert, make_project(cast.expert, "Two", application="Lending"))
    grant_roles(project=second.project, user=cast.developer, roles=["developer"], by=cast.expert)
    specified(second.project, "A clerk can view the [loan application].")
    developer = Api(cast.developer, second.project)
    rows = ("loan application,ILF,changed", "credit rating,ILF,added")
    developer.ok("post", "list/sheet", file=csv("Function name,Type,Change", *rows))
    developer.ok("post", "list/hand-in")
    assert sized(Hands(second), "loan application")[:2] == ("changed", "ILF")
    assert sized(Hands(second), "credit rating")[:2] == ("unchanged", "EIF")


def test_nothing_stays_of_an_undone_sheet_or_a_refused_signature(
    expert, monkeypatch, django_capture_on_commit_callbacks
):
    sheet = import_sheet(expert, "secret,ILF,1,1")
    with django_capture_on_commit_callbacks(execute=True):
        expert.ok("delete", f"{path_of(expert)}/{sheet['id']}")
    looked_at = seen(reviewed(expert, *LENDING))
    imports = iter([[1], [1, 2]])
    monkeypatch.setattr("annotation.counts.signing.imports_in", lambda project: next(imports))
    expert.refused("post", "counts", 409, **looked_at)
    assert not BaselineLayer.objects.exists()
    assert not BaselineEntry.objects.exists()


def test_confirming_all_skips_what_is_unchanged_and_can_be_undone(shop):
    before = shop.functions()
    step = shop.confirm_all()
    assert (shop["customer"]["verdict"], shop["order"]["verdict"]) == ("", "confirmed")
    assert not shop.functions("waiting")
    redo = shop.undo(step)
    assert shop.functions() == before
    shop.undo(redo)
    assert not shop.functions("waiting")


def test_an_applications_page_refuses_words_that_postgresql_cannot_search_for(expert):
    application = f"/applications/{expert.project.application_id}"
    assert expert.client.get(f"{application}/", {"q": "a\0b"}).status_code == 400
