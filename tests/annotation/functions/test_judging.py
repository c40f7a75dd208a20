"""Verdicts, merges and splits."""

from tests.annotation.functions.shop import Hands

DRAFTED = 4 * 10 + 7 + 4 * 4


def test_the_draft_is_the_count_before_anyone_touches_it(shop):
    assert shop.size() == DRAFTED
    assert shop.names("customer") == {"customer": "name", "customers": "alias"}
    assert shop.uses("Place order") == {"order": True, "client": False}
    assert shop["order"]["evidence"][0]["text"] == "A client can place an order."
    assert "sales report" not in shop.counted()


def test_confirming_all_leaves_out_the_less_likely(shop):
    shop.confirm_all()
    assert not shop.functions("waiting")
    assert shop["Print sales report"]["verdict"] == ""
    assert shop.size() == DRAFTED
    shop.confirm("Print sales report")
    assert shop.size() == DRAFTED + 5


def test_a_transaction_outlives_its_file(shop):
    shop.confirm("Add order line")
    shop.merge("order line", "order", relation="subgroup")
    assert shop.uses("Add order line") == {"order": True}
    assert shop.names("order") == {"order": "name", "order line": "subgroup"}
    shop.reject("customer")
    assert {"Add order line", "Create customer"} <= shop.counted()
    assert shop.size() == DRAFTED - 20


def test_a_merge_confirms_its_target_and_can_be_taken_back_later(shop):
    shop.merge("client", "customer")
    assert shop["customer"]["verdict"] == "confirmed"
    assert shop.uses("Place order") == {"order": True, "customer": False}
    assert len(shop["customer"]["evidence"]) == 2
    shop.edit("customer", remarks="Later work")

    shop.judge("", "client")
    assert shop.names("client") == {"client": "name"}
    assert shop.uses("Place order") == {"order": True, "client": False}
    assert len(shop["customer"]["evidence"]) == 1
    assert shop.size() == DRAFTED


def test_rejecting_what_others_were_merged_into_asks_first(shop, expert):
    shop.merge("client", "customer")
    rejection = {"functions": shop.ids("customer"), "verdict": "rejected", "reason": "not-data"}
    assert "client" in expert.refused("post", "functions/verdicts", 409, **rejection)
    shop.reject("customer", anyway=True)
    shop.judge("", "customer")
    assert shop["client"]["verdict"] == "merged"


def test_rejecting_all_that_is_open_can_answer_that_question_too(shop, expert):
    shop.merge("client", "customer")
    shop.judge("", "customer")
    rejection = {"all_open": "files", "verdict": "rejected", "reason": "not-data"}
    assert "client" in expert.refused("post", "functions/verdicts", 409, **rejection)
    expert.ok("post", "functions/verdicts", **rejection, anyway=True)
    assert shop["customer"]["verdict"] == "rejected"


def test_merging_into_a_rejected_file_asks_first(shop, expert):
    shop.reject("customer", note="An actor")
    client, customer = shop.ids("client", "customer")
    question = expert.refused("post", "functions/merges", 409, functions=[client], into=customer)
    assert "An actor" in question
    assert shop["customer"]["note"] == "An actor"
    shop.merge("client", "customer", anyway=True)
    assert shop["customer"]["verdict"] == "confirmed"


def test_a_name_moves_with_its_quotations(shop):
    shop.move("customers")
    assert shop.names("customer") == {"customer": "name"}
    assert shop["customers"]["verdict"] == "confirmed"
    assert shop["customers"]["evidence"][0]["text"] == "A clerk can search customers."
    shop.move("customers", "order", role="field")
    assert shop["order"]["fields"] == ["customers"]
    assert "customers" not in shop.counted()


def test_a_split_transaction_gives_each_part_its_grounds(shop, expert):
    parts = [{"name": "Enter order"}, {"name": "View order", "kind": "EQ"}]
    step = expert.ok("post", "functions/splits", function=shop["Place order"]["id"], parts=parts)
    assert shop["View order"]["modules"] == ["Sales"]
    assert shop.uses("View order") == {"order": False, "client": False}
    assert shop["View order"]["evidence"][0]["text"] == "A client can place an order."
    assert shop["Enter order"]["verdict"] == shop["View order"]["verdict"] == "confirmed"
    shop.undo(step)
    assert shop.size() == DRAFTED
    assert shop["Place order"]["verdict"] == ""


def test_an_older_page_does_not_overwrite_a_verdict(shop, colleague):
    read = [shop["order"], shop["client"]]
    Hands(colleague).reject("order", note="A message")
    stale = {"functions": [each["id"] for each in read], "verdict": "confirmed"}
    revision = ",".join(each["revision"] for each in read)
    shop.api.refused("post", "functions/verdicts", 409, **stale, revision=revision)
    shop.confirm_all()
    assert (shop["order"]["verdict"], shop["order"]["note"]) == ("rejected", "A message")


def test_a_second_click_changes_nothing(shop, expert):
    step = shop.confirm("order")
    assert shop.confirm("order") is None
    assert shop.undo(step)
    assert shop.undo(step) is None
    assert shop.project.events.filter(action__in=["verdict", "undo"]).count() == 2


def test_undo_stops_at_what_a_colleague_did_since(shop, expert, colleague):
    step = shop.confirm("order")
    colleague.refused("post", f"steps/{step['id']}/undo", 403)
    Hands(colleague).reject("order")
    expert.refused("post", f"steps/{step['id']}/undo", 409)
    assert shop["order"]["verdict"] == "rejected"
