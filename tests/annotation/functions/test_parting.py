"""Taking a merge back, long after it was made."""

import pytest


def test_the_fields_that_a_merge_brought_leave_with_it(shop):
    shop.edit("customer", fields=["name", "phone"])
    shop.edit("client", fields=["name", "rating"])
    shop.merge("client", "customer")
    shop.merge("order line", "customer", relation="field")
    assert shop["customer"]["dets"] == 4
    shop.judge("", "client", "order line")
    assert (shop["customer"]["fields"], shop["customer"]["dets"]) == (["name", "phone"], 2)


@pytest.mark.parametrize("relation", ["same", "subgroup", "field"])
def test_names_go_back_to_the_places_that_an_expert_gave_them(shop, relation):
    shop.edit("customer", subgroups=["address"])
    shop.api.ok("post", "names/moves", text="buyer", to=shop["customer"]["id"], role="misnomer")
    places = shop.project.names.exclude(role="name").values_list(
        "text", "file", "role", "is_placed"
    )
    before = set(places.all())
    shop.merge("customer", "order", relation=relation)
    shop.judge("", "customer")
    assert set(places.all()) == before
    assert shop["customer"]["refs"] == 2


def test_a_write_that_a_merge_brought_leaves_with_it(shop):
    shop.merge("order", "client")
    assert shop.uses("Place order") == {"client": True}
    shop.judge("", "order")
    assert shop.uses("Place order") == {"order": True, "client": False}


def test_what_two_merged_rows_both_brought_stays_until_both_have_left(shop):
    shop.merge("order", "customer")
    shop.merge("client", "customer")
    shop.judge("", "order")
    assert shop.uses("Place order") == {"order": True, "customer": False}
    assert len(shop["customer"]["evidence"]) == 2
    shop.judge("", "client")
    assert shop.uses("Place order") == {"order": True, "client": False}
    assert len(shop["customer"]["evidence"]) == 1


@pytest.fixture
def chain(shop):
    shop.merge("order line", "order")
    shop.merge("order", "customer")
    return shop


def test_a_row_takes_what_was_merged_into_it_back_out_too(chain):
    chain.judge("", "order")
    assert chain["order line"]["target"] == chain["order"]["id"]
    assert chain.names("order") == {"order": "name", "order line": "alias"}
    assert chain.uses("Add order line") == {"order": True}
    assert len(chain["customer"]["evidence"]) == 1


def test_the_first_row_of_a_chain_leaves_nothing_in_the_last(chain):
    chain.judge("", "order line")
    assert chain.uses("Add order line") == {"order line": True}
    assert len(chain["customer"]["evidence"]) == 2


@pytest.mark.parametrize("names", [("order", "order line"), ("order line", "order")])
def test_a_whole_chain_is_taken_back_in_one_step_that_can_be_undone(chain, names):
    before = chain.functions()
    step = chain.judge("", *names)
    assert chain.uses("Add order line") == {"order line": True}
    assert chain.names("order") == {"order": "name"}
    chain.undo(step)
    assert chain.functions() == before


def test_a_merge_stays_while_its_target_goes_by_the_merged_name(shop, expert):
    shop.merge("client", "customer")
    client = shop.ids("client")
    shop.edit("customer", name="client")
    assert "Rename" in expert.refused("post", "functions/verdicts", functions=client, verdict="")


def test_a_row_gets_its_name_back_from_a_third_file(shop):
    shop.merge("client", "customer")
    shop.move("client", "order")
    shop.judge("", "client")
    assert shop.names("client") == {"client": "name"}


def test_a_file_that_took_a_candidates_name_is_the_one_that_the_name_means(shop):
    shop.edit("order", name="sales report")
    assert "already" in shop.api.refused("post", "functions", name="sales report", kind="ILF")


def test_undoing_a_merge_that_first_took_another_back(shop):
    shop.merge("client", "order")
    shop.merge("order", "customer")
    before = shop.functions()
    shop.undo(shop.merge("order", "credit rating"))
    assert shop.functions() == before


def test_listed_ftrs_follow_every_merge_of_transactions(shop):
    shop.edit("Place order", fields=["item"])
    shop.merge("Add order line", "Place order")
    shop.merge("Create customer", "Place order")
    assert shop["Place order"]["refs"] == 4
    shop.judge("", "Create customer")
    assert shop["Place order"]["refs"] == 3


def test_the_fields_of_a_chains_first_row_leave_every_later_row(shop):
    shop.edit("order line", fields=["quantity"])
    shop.edit("order", fields=["date"])
    shop.merge("order line", "order")
    shop.merge("order", "customer")
    shop.judge("", "order line")
    assert shop["order"]["fields"] == ["date"]
    assert shop["customer"]["fields"] == ["name", "date"]


def test_a_cleared_file_leaves_a_transaction_that_was_merged_meanwhile(shop):
    shop.merge("order line", "credit rating")
    shop.merge("Add order line", "Create customer")
    shop.judge("", "order line")
    assert shop.uses("Create customer") == {"customer": True, "order line": True}


def test_a_use_that_an_expert_changed_after_a_merge_stays(shop):
    shop.merge("Search customers", "Add order line")
    files = shop.ids("order line", "customer")
    shop.edit("Add order line", uses=[{"file": file, "writes": True} for file in files])
    shop.judge("", "Search customers")
    assert shop.uses("Add order line") == {"order line": True, "customer": True}
