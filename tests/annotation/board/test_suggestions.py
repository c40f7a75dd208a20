from tests.annotation.board.pages import hand_in, panel, rows
from tests.annotation.cast import draft, import_rows
from tests.annotation.drafter import row
from tests.annotation.functions.shop import Hands


def test_one_list_has_files_and_transactions_but_not_what_an_expert_added(shop, developer, project):
    for path in ("", "rows/", f"{shop['order']['id']}/"):
        assert developer.client.get(f"/projects/{project.pk}/suggestions/{path}").status_code == 403
    hand_in(developer, "order")
    shop.add("ILF", "ledger")
    shown = rows(developer, "suggestions/")
    assert shown["customer"][0] == "ILF customer customers 80%"
    assert shown["order"][1] == "✓ On our list"
    assert "Place order" in shown
    assert "ledger" not in shown
    assert "A client can place an order" in panel(developer, shop["order"], "suggestions")


def test_a_name_listed_for_one_requirement_still_waits_to_be_accepted(shop, developer, project):
    developer.ok("post", "list", text="order")
    hand_in(developer, "customer", requirement=project.requirements.first().pk)
    waiting = rows(developer, "suggestions/", show="waiting")
    assert "customer" in waiting
    assert "order" not in waiting
    assert developer.ok("get", "progress")["without_decision"] == len(waiting)
    Hands(developer).decide("accepted", "customer")
    assert "customer" not in rows(developer, "suggestions/", show="waiting")


def test_deciding_the_whole_last_page_shows_the_page_before(developer, project):
    import_rows(project, "Clerks keep books.")
    draft(project, *(row(project, "EI", f"Add book {number}") for number in range(51)))
    developer.ok("post", "list/hand-in")
    Hands(developer).decide("accepted", "Add book 50")
    assert len(rows(developer, "suggestions/", show="waiting", offset=50)) == 50
