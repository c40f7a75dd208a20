"""Evidence and labels through retraining, new versions, closing and reopening."""

from tests.annotation.cast import (
    bracketed,
    close,
    import_rows,
    import_suggested,
    item_ids,
    new_version,
    save,
    suggest,
    verdict,
    work,
)
from tests.annotation.counts.story import by_name


def test_a_reversed_rejection_restores_the_label(expert, project):
    (row,) = import_suggested(project, "A clerk can create a [voucher].")
    save(expert, row, "A clerk can create a [voucher].")
    verdict(expert, "voucher", "rejected", reason="not-data")
    close(expert)
    expert.ok("delete", "review/closure")
    verdict(expert, "voucher", "confirmed")
    close(expert)
    assert (bracketed(row), list(by_name(expert))) == (
        "A clerk can create a [voucher].",
        ["voucher", "Create voucher"],
    )


def test_closing_keeps_the_board_sides(expert, project):
    import_suggested(project, "A clerk opens the [page] of a [fee].")
    verdict(expert, "page", "rejected", reason="not-data")
    verdict(expert, "fee", "confirmed")
    before = expert.ok("get", "review")
    close(expert)
    assert expert.ok("get", "review") == before


def test_closing_respects_a_dismissed_span(expert, developer, project):
    rows = import_suggested(project, "A clerk can create an order.", "Sort the list in date order.")
    developer.ok("post", "list", text="order")
    developer.ok("post", "list/hand-in")
    expert.ok("post", "occurrences", name="order", action="reject", skip=[rows[0].pk])
    verdict(expert, "order", "confirmed")
    close(expert)
    assert bracketed(rows[1]) == "Sort the list in date order."


def test_a_listed_name_keeps_evidence_when_the_model_drops_it(expert, developer, project):
    import_suggested(project, "A clerk can create a [voucher].")
    developer.ok("post", "list", text="voucher")
    developer.ok("post", "list/hand-in")
    suggest(project, "A clerk can create a voucher.")
    work()
    assert expert.ok("get", "items")[0]["mentions"] == 1


def test_a_confirmed_name_finds_its_changed_requirement(cast, expert, project):
    import_rows(project, {"id": "R1", "text": "A clerk can create a voucher."})
    suggest(project, "A clerk can create a [voucher].")
    work()
    verdict(expert, "voucher", "confirmed")
    new_version(cast, {"id": "R1", "text": "A clerk can create a voucher today."})
    assert expert.ok("get", "items")[0]["mentions"] == 1


def test_a_better_models_find_reaches_the_board(expert, developer, project):
    import_suggested(project, "A clerk can create a [loan] and a voucher.")
    developer.ok("post", "list/hand-in")
    developer.ok("post", "decisions", items=item_ids(project, "loan"), decision="accepted")
    suggest(project, "A clerk can create a [loan] and a [voucher].")
    assert [name.text for name in project.names.all()] == ["loan", "voucher"]


def test_verdicts_stay_when_the_labels_that_they_were_given_on_go(expert, project):
    rows = import_suggested(
        project, "Clerks add [orders].", "Clerks set the [price].", "Clerks list [purchases]."
    )
    verdict(expert, "price", "rejected", reason="attribute", name="orders")
    verdict(expert, "purchases", "merged", name="orders")
    for row in reversed(rows):
        save(expert, row, row.text)
    work()
    verdicts = {item["name"]: item["verdict"] for item in expert.ok("get", "items")}
    assert verdicts == {"orders": "confirmed", "purchases": "merged", "price": "rejected"}
