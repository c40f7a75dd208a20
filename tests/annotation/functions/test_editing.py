"""Adding, editing and pasting."""

import pytest

from tests.annotation.cast import import_rows
from tests.annotation.functions.shop import Hands


def test_a_name_that_is_only_like_another_is_a_new_row(shop):
    before = shop.size()
    shop.add("ILF", "order record")
    shop.add("EQ", "View customer")
    assert shop.size() == before + 14
    assert {"order", "order record", "Search customers", "View customer"} <= shop.counted()
    assert "already" in shop.api.refused("post", "functions", name="Order Record", kind="ILF")


def test_adding_what_the_draft_has_confirms_its_row(shop):
    perhaps = shop["Print sales report"]["id"]
    shop.add("EQ", "print sales report")
    assert (shop["print sales report"]["id"], shop["print sales report"]["kind"]) == (perhaps, "EQ")


def test_an_added_file_finds_its_evidence_in_the_other_number(shop):
    import_rows(shop.project, "Clerks keep delivery addresses.", drafts=False)
    step = shop.add("ILF", "Delivery address")
    assert shop.names("Delivery address")["delivery addresses"] == "alias"
    assert shop["Delivery address"]["evidence"][0]["text"] == "Clerks keep delivery addresses."
    shop.undo(step)
    assert not shop.project.names.filter(key__startswith="delivery").exists()


def test_an_added_transaction_finds_its_file_and_its_evidence(shop):
    shop.add("EQ", "Read credit rating")
    assert shop.uses("Read credit rating") == {"credit rating": False}
    assert "finance system" in shop["Read credit rating"]["evidence"][0]["text"]


@pytest.mark.parametrize(
    ("name", "sizes"),
    [("order", {"dets": 0}), ("order", {"refs": 0}), ("Search customers", {"refs": 0})],
)
def test_an_impossible_size_is_refused(shop, name, sizes):
    assert "at least" in shop.api.refused(
        "post", "functions/edits", functions=shop.ids(name), **sizes
    )


def test_a_file_with_dets_alone_has_its_listed_rets(shop):
    shop.api.ok("patch", "count", rules="ifpug-4.3.1@1")
    before = shop.size()
    shop.edit("order", dets=60)
    assert (shop["order"]["refs"], shop.size()) == (1, before + 3)
    shop.merge("order line", "order", relation="subgroup")
    assert shop["order"]["refs"] == 2


def test_listed_ftrs_follow_the_files_and_a_bare_number_does_not(shop):
    shop.edit("Place order", fields=["item", "quantity", "item"])
    assert (shop["Place order"]["dets"], shop["Place order"]["refs"]) == (2, 2)
    step = shop.reject("client")
    assert shop["Place order"]["refs"] == 1
    shop.undo(step)
    assert shop["Place order"]["refs"] == 2
    shop.edit("Place order", refs=5)
    shop.reject("client")
    assert shop["Place order"]["refs"] == 5


def test_a_renamed_file_keeps_its_old_name_and_a_typo_goes_with_undo(shop):
    step = shop.edit("order", name="purchse order")
    assert shop.names("purchse order") == {"purchse order": "name", "order": "alias"}
    shop.undo(step)
    assert shop.names("order") == {"order": "name"}
    assert not shop.project.names.filter(text="purchse order").exists()
    assert "Merge" in shop.api.refused(
        "post", "functions/edits", functions=shop.ids("order"), name="client"
    )


def test_two_people_edit_one_row(shop, colleague):
    read = shop["order"]
    Hands(colleague).edit("order", remarks="Theirs", reuse="high")
    shop.edit("order", change="conversion", revision=read["revision"])
    assert (shop["order"]["remarks"], shop["order"]["change"]) == ("Theirs", "conversion")
    stale = {"functions": [read["id"]], "revision": read["revision"]}
    shop.api.refused("post", "functions/edits", 409, remarks="Mine", **stale)


def test_reset_restores_the_first_values_and_keeps_the_verdict(shop):
    shop.edit("order", name="sale", kind="EIF", dets=30, modules=["Other"])
    shop.api.ok("post", "functions/resets", functions=shop.ids("sale"))
    order = shop["order"]
    assert [order[key] for key in ("kind", "dets", "modules")] == ["ILF", None, ["Sales"]]
    assert order["verdict"] == "confirmed"


def test_a_module_moves_with_all_under_it(shop):
    shop.edit("Place order", modules=["Sales", "Web"])
    shop.api.ok("post", "modules/moves", module=["Sales"], to=["Shop", "Orders"])
    assert shop["Place order"]["modules"] == ["Shop", "Orders", "Web"]
    assert shop["customer"]["modules"] == ["Customers"]


def test_a_paste_is_one_step(shop):
    before = shop.functions()
    rows = [
        {"function": before["order"]["id"], "reuse": "high"},
        {"name": "invoice", "kind": "ILF", "modules": ["Billing"]},
        {"name": "Search customers", "kind": "EO"},
    ]
    step = shop.api.ok("post", "functions/pastes", rows=rows)
    assert (shop["order"]["reuse"], shop["Search customers"]["kind"]) == ("high", "EO")
    assert shop["invoice"]["modules"] == ["Billing"]
    redo = shop.undo(step)
    assert shop.functions() == before
    shop.undo(redo)
    assert shop.names("invoice") == {"invoice": "name"}


def test_evidence_is_attached_and_detached_and_the_row_stays_counted(shop):
    function = shop["Place order"]
    path = f"functions/{function['id']}/evidence"
    shop.api.ok("delete", f"{path}/{function['evidence'][0]['id']}")
    assert (shop["Place order"]["evidence"], shop["Place order"]["is_counted"]) == ([], True)
    shop.api.ok("post", path, passage=shop["customer"]["evidence"][0]["passage"], start=2, end=7)
    assert [each["text"] for each in shop["Place order"]["evidence"]] == ["clerk"]


def test_closing_fixes_the_files_but_not_their_sizes(shop):
    shop.confirm_all()
    shop.api.ok("post", "review/closure")
    shop.edit("order", dets=25)
    shop.add("EI", "Cancel order")
    assert "closed" in shop.api.refused("post", "functions", name="invoice", kind="ILF")
    assert shop["order"]["dets"] == 25


def test_an_edit_brings_no_file_into_a_closed_review(shop):
    shop.confirm_all()
    shop.api.ok("post", "review/closure")
    perhaps = shop.ids("sales report")
    assert "closed" in shop.api.refused("post", "functions/edits", functions=perhaps, kind="EIF")
