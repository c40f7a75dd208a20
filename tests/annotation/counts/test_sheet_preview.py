from tests.annotation.counts.story import csv

SHEET = (
    "What,Why,Type,Times,FP",
    "loan,kept by law,ILF,1,10",
    "Keep loans,daily work,EI,2,8",
    "Total,,,,18",
)
CHOICES = {"header_row": 1, "column": ["name=What", "quantity=D"]}


def test_a_preview_says_first_that_the_total_differs_and_stores_nothing(project, developer):
    preview = developer.ok("post", "list/sheet/preview", file=csv(*SHEET))
    assert "states a total of 18 (Row 4), but its functions come to 14" in preview["warnings"][0]
    assert [column["role"] for column in preview["columns"]] == ["name", "", "kind", "", "points"]
    assert developer.ok("get", "list") == []


def test_the_choices_of_a_preview_hold_for_the_upload(project, developer):
    preview = developer.ok("post", "list/sheet/preview", file=csv(*SHEET), **CHOICES)
    assert (preview["unadjusted"], preview["warnings"], preview["errors"]) == (18, [], [])
    developer.ok("post", "list/sheet", file=csv(*SHEET), **CHOICES)
    names = [entry["name"] for entry in developer.ok("get", "list")]
    assert names == ["loan", "Keep loans 1", "Keep loans 2"]


def test_a_stored_sheet_keeps_the_warning(project, developer):
    stored = developer.ok("post", "list/sheet", file=csv(*SHEET))
    assert "states a total of 18" in stored["warnings"][0]


def test_numbers_without_names_are_refused(project, developer):
    numbers = csv("Type,Low,Average,High", "EI,2,1,0")
    assert "does not name them" in developer.refused("post", "list/sheet", file=numbers)
