from annotation.review.claims import claimed_size
from counting.rulesets import rule_set
from tests.annotation.cast import import_rows, item_ids, verdict, work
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
from tests.annotation.functions.shop import Hands

SHEET = (
    "Function name,Type,FP",
    "loan application,ILF,15",
    "Loan Application,ILF,10",
    "credit rating,ILF,10",
    "login page,ILF,10",
    "Add loan application,EI,4",
    "Print yearly summary,EO,5",
)


def hand_in(developer, *rows, **options):
    developer.ok("post", "list/sheet", file=csv(SHEET[0], *(rows or SHEET[1:])), **options)
    developer.ok("post", "list/hand-in")
    work()


def test_a_sheet_replaces_the_drafted_one_and_keeps_types_and_size(project, developer):
    specified(project, *LENDING)
    developer.ok("post", "list/sheet", file=csv(*SHEET[:2]))
    developer.ok("post", "list/sheet", file=csv(*SHEET))
    assert "header" in developer.refused("post", "list/sheet", file=csv("a,b", "1,2"))
    assert [entry["kind"] for entry in developer.ok("get", "list")] == ["ILF"] * 4 + ["EI", "EO"]
    assert "54 FP" in shown(developer, "my-list/")


def test_a_listed_transaction_takes_the_place_of_the_same_proposal(project, expert, developer):
    reviewed(expert, *LENDING)
    hand_in(developer)
    hand_in(developer)
    lines = by_name(expert, "transactions")
    assert {name: line["verdict"] for name, line in lines.items()} == {
        "Create loan application": "confirmed",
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


def test_a_corrected_sheet_replaces_the_earlier_one_unless_it_adds(project, expert, developer):
    import_rows(project, "Nothing in particular.")
    hand_in(developer, "memo,ILF,10", "note,ILF,10", "tag,ILF,10", "Add memo,EI,4")
    assert size(expert) == 34
    memo = by_name(expert)["memo"]["key"]
    hand_in(developer, "memo,ILF,10", "note,ILF,10", "Add memo,EI,4")
    assert (size(expert), by_name(expert)["memo"]["key"]) == (24, memo)
    assert len(developer.ok("get", "list")) == 3
    hand_in(developer, "View memo,EQ,4", adds=True)
    assert size(expert) == claimed_size(project, rule_set("cn-estimated")) == 28


def test_a_verdict_outlives_the_sheet_that_it_was_given_on(project, expert, developer):
    import_rows(project, "Nothing in particular.")
    hand_in(developer, "memo,ILF,10", "note,ILF,10")
    verdict(expert, "note", "rejected", reason="other", note="A field of memo")
    hand_in(developer, "memo,ILF,10")
    assert project.functions.get(name="note").note == "A field of memo"


def test_a_use_that_an_expert_gave_outlives_the_sheet_of_its_file(project, expert, developer):
    import_rows(project, "Nothing in particular.")
    hand_in(developer, "memo,ILF,10", "note,ILF,10")
    hands = Hands(expert)
    hands.add("EQ", "Look it up", uses=[{"file": hands["note"]["id"]}])
    hand_in(developer, "memo,ILF,10")
    assert "note" not in hands.counted()
    assert hands["Look it up"]["refs"] == 0
    hands.confirm("note")
    assert hands.uses("Look it up") == {"note": False}


def test_a_transaction_under_two_modules_counts_once(project, expert, developer):
    import_rows(project, "Nothing in particular.")
    rows = [
        "Sales,Create customer,EI",
        "Support,Create customer,EI",
        "Sales,查询,EQ",
        "Stock,查询,EQ",
    ]
    developer.ok("post", "list/sheet", file=csv("Module,Function name,Type", *rows))
    developer.ok("post", "list/hand-in")
    assert size(expert) == 12
    assert "listed more than once" in shown(expert, "review/findings/")


def test_a_listed_query_does_not_replace_another(project, expert, developer):
    specified(project, "Clerks view an [order].", "Clerks look for [orders], and search them.")
    hand_in(developer, "orders,ILF,10", "List orders,EQ,4")
    assert set(by_name(expert)) >= {"order", "View order", "List orders"}
    assert by_name(expert)["order"]["aliases"] == ["orders"]


def test_a_listed_transaction_finds_its_file_and_its_requirement(project, expert, developer):
    _first, second = specified(project, "Clerks view a [memo].", "Clerks may remove a [memo].")
    hand_in(developer, "Delete memos,EI,4")
    assert by_name(expert)["Delete memos"]["requirements"] == [second.pk]
    assert project.functions.get(name="Delete memos").uses.get().file.name == "memo"


def test_handing_in_a_name_that_was_rejected_takes_the_rejection_back(project, developer):
    specified(project, "Clerks view a [memo].")
    developer.ok("post", "list/hand-in")
    developer.ok("post", "decisions", items=item_ids(project, "memo"), decision="rejected")
    hand_in(developer, "memo,ILF,10")
    assert project.functions.get(name="memo").is_claimed
