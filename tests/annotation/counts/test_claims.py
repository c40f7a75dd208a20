from annotation.counts.worksheet import Worksheet

from annotation.counts.findings import review_list
from tests.annotation.cast import item_ids, work
from tests.annotation.counts.story import (
    LENDING,
    by_name,
    csv,
    reviewed,
    shown,
    sign,
    size,
    specified,
)

SHEET = (
    "Function name,Type,FP",
    "loan application,ILF,15",
    "Loan Application,ILF,10",
    "credit rating,ILF,10",
    "login page,ILF,10",
    "Add loan application,EI,4",
    "Print yearly summary,EO,5",
)


def hand_in(developer):
    developer.ok("post", "list/sheet", file=csv(*SHEET))
    developer.ok("post", "list/hand-in")
    work()


def test_a_sheet_replaces_the_drafted_one_and_keeps_types_and_size(project, developer):
    specified(project, *LENDING)
    developer.ok("post", "list/sheet", file=csv(*SHEET[:2]))
    developer.ok("post", "list/sheet", file=csv(*SHEET))
    assert "header" in developer.refused("post", "list/sheet", file=csv("a,b", "1,2"))
    assert [entry["kind"] for entry in developer.ok("get", "list")] == ["ILF"] * 4 + ["EI", "EO"]
    assert "54 FP" in shown(developer, "my-list/")


def test_findings_give_their_rule_and_effect_and_change_nothing(project, expert, developer):
    specified(project, *LENDING)
    hand_in(developer)
    findings = [each.finding for each in review_list(project, Worksheet(project))]
    assert {(each.functions[0], each.rule, each.effect) for each in findings} >= {
        ("Loan Application", "duplicate", -10),
        ("credit rating", "wrong-type", -3),
        ("login page", "not-data", -10),
        ("Print yearly summary", "no-evidence", -5),
    }
    assert "A screen, message" in shown(expert, "review/findings/")
    assert "⚑" in shown(expert, "review/")
    assert "⚑" not in shown(expert, "review/?sides=hidden")
    assert not project.items.exclude(verdict="").exists()


def test_a_listed_transaction_takes_the_place_of_the_same_proposal(project, expert, developer):
    reviewed(expert, *LENDING)
    hand_in(developer)
    hand_in(developer)
    lines = by_name(expert, "transactions")
    assert {name: line["verdict"] for name, line in lines.items()} == {
        "Add loan application": "confirmed",
        "View loan application": "confirmed",
        "Print yearly summary": "",
    }


def test_managers_see_claimed_against_signed_and_the_portfolio_sees_no_names(
    project, expert, developer, portfolio
):
    specified(project, *LENDING)
    hand_in(developer)
    hand_in(developer)
    expert.ok(
        "post",
        "review/verdicts",
        items=item_ids(project, "login page"),
        verdict="rejected",
        reason="not-data",
    )
    for name in ("loan application", "credit rating"):
        expert.ok("post", "items", name=name)
    expert.ok("post", "transactions/verdicts", all_open=True, verdict="confirmed")
    assert size(expert) == sign(expert)["size"] == 30
    pages = shown(portfolio, "/sizes/") + shown(
        portfolio, f"/applications/{project.application_id}/"
    )
    assert "+80%" in pages
    assert "loan application" not in pages
    assert developer.ok("get", "/sizes") == []


def test_the_board_says_when_a_listed_type_is_not_the_verbs(project, expert, developer):
    specified(project, *LENDING)
    developer.ok("post", "list", text="Query loan application EO")
    developer.ok("post", "list/hand-in")
    assert shown(expert, "review/transactions/").count("Its verb suggests EQ") == 1
