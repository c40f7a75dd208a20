import csv
import io

import pytest

from tests.annotation.cast import (
    import_rows,
    import_suggested,
    item_ids,
    labelled,
    save,
    suggest,
    work,
)


def counts(api, basis="distinct"):
    sides = api.ok("get", "scores", basis=basis)["sides"]
    return {
        each["side"]: each["score"] and tuple(each["score"][n] for n in ("tp", "fp", "fn"))
        for each in sides
    }


@pytest.fixture
def reviewed(project, expert, developer):
    """Four DFs: orders (also called order records), merchant loans, invoices and receipts."""
    import_suggested(
        project,
        "Clerks add [orders].",
        "Clerks list [order records] and [orders].",
        "Clerks file merchant [loans].",
        "Clerks press [buttons] to void invoices.",
        "Clerks print [receipts].",
    )
    developer.ok("post", "list", text="orders\ninvoices\nscreens")
    developer.ok("post", "list/hand-in")
    developer.ok("post", "decisions", items=item_ids(project, "receipts"), decision="accepted")
    developer.ok(
        "post", "decisions", items=item_ids(project, "buttons", "screens"), decision="rejected"
    )
    for names, verdict in [
        (["orders", "invoices", "receipts"], {"verdict": "confirmed"}),
        (["order records"], {"verdict": "merged", "name": "orders"}),
        (["loans"], {"verdict": "corrected", "name": "merchant loans"}),
        (["buttons", "screens"], {"verdict": "rejected", "reason": "not-data"}),
    ]:
        expert.ok("post", "review/verdicts", items=item_ids(project, *names), **verdict)


def test_no_verdicts_is_not_a_zero(project, manager):
    import_suggested(project, "Clerks add [orders].")
    assert counts(manager) == {"model": None, "alone": None, "together": None}
    assert b"No verdicts yet" in manager.client.get("/scores/").content


def test_distinct_scores(reviewed, manager):
    assert counts(manager) == {"model": (2, 2, 2), "alone": (2, 1, 2), "together": (3, 0, 1)}
    assert manager.ok("get", "scores")["sides"][0]["near"] == 1


def test_scores_per_requirement(reviewed, manager):
    assert counts(manager, "rows") == {
        "model": (3, 2, 2),
        "alone": (3, 1, 2),
        "together": (4, 0, 1),
    }


def test_the_misses_add_up_to_the_figures(reviewed, manager):
    misses = [
        (each["name"], each["is_missed"], each["is_near"])
        for each in manager.ok("get", "scores/misses")
    ]
    assert sorted(misses) == [
        ("buttons", False, False),
        ("invoices", True, False),
        ("loans", False, True),
        ("merchant loans", True, True),
    ]


@pytest.mark.parametrize("basis", ["distinct", "rows"])
def test_neither_a_later_model_nor_closing_moves_the_figures(
    reviewed, project, expert, manager, basis
):
    before = counts(manager, basis)
    suggest(project, "Clerks file [merchant loans].", "Clerks press buttons to void [invoices].")
    assert counts(manager, basis) == before
    expert.ok("post", "review/closure")
    assert counts(manager, basis) == before
    expert.ok("delete", "review/closure")
    assert counts(manager, basis) == before


def test_rows_that_came_with_labels_are_not_scored_for_the_model(project, expert, manager):
    import_rows(project, labelled("Clerks add [orders]."))
    suggest(project, "Clerks add [orders].")
    expert.ok("post", "items", name="orders")
    assert counts(manager, "rows")["model"] is None
    assert manager.ok("get", "scores")["unfair_rows"] == 1


def test_a_suggestion_turned_down_in_labelling_counts_as_wrong(project, expert, manager):
    (row,) = import_suggested(project, "[Clerks] add [orders].")
    save(expert, row, "Clerks add [orders].")
    work()
    expert.ok("post", "items", name="orders")
    assert counts(manager)["model"] == counts(manager, "rows")["model"] == (1, 1, 0)


def test_a_list_made_after_seeing_suggestions_is_not_developers_alone(
    project, expert, developer, manager
):
    import_suggested(project, "Clerks add [orders].")
    developer.ok("post", "list/hand-in")
    developer.ok("post", "list", text="orders")
    developer.ok("post", "list/hand-in")
    expert.ok("post", "items", name="orders")
    assert counts(manager)["alone"] is None


def test_the_export_has_the_counts_and_no_formula(reviewed, expert, portfolio):
    expert.ok("patch", "", name="=1+1")
    rows = list(csv.reader(io.StringIO(portfolio.ok("get", "/scores/export").decode("utf-8-sig"))))
    (model,) = [row for row in rows if row[0] == "'=1+1" and row[4] == "Model"]
    assert model[5:] == ["0.5", "0.5", "0.5", "2", "2", "2", "1"]


def test_the_glossary_joins_aliases_and_leaves_out_what_is_not_data(reviewed, manager):
    terms = {
        term["name"]: (term["aliases"], len(term["passages"]))
        for term in manager.ok("get", "glossary")
    }
    assert terms == {
        "orders": (["order records"], 2),
        "merchant loans": ([], 1),
        "invoices": ([], 1),
        "receipts": ([], 1),
    }
