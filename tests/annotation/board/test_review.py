import pytest

from annotation.documents.models import StoredPassage
from annotation.jobs.failures import DISK_FULL
from annotation.projects.models import Project
from tests.annotation.board.pages import hand_in, page, panel, rows, texts, words
from tests.annotation.cast import draft, import_rows, new_version, work
from tests.annotation.counts.story import follow_up, reviewed, sign
from tests.annotation.drafter import row
from tests.annotation.functions.shop import REQUIREMENTS, Hands, shop_rows


def test_the_likeliest_come_first_and_no_verdict_moves_a_row(expert, project):
    import_rows(project, "Clerks keep memos and loans.")
    files = [row(project, "ILF", "memos", confidence=0.5), row(project, "ILF", "loans")]
    adding = row(project, "EI", "Add loan", confidence=0.9)
    draft(project, adding, *files, perhaps=[row(project, "ILF", "clerks", confidence=0.2)])
    order = ["loans", "memos", "Add loan", "clerks"]
    assert list(rows(expert)) == order
    Hands(expert).reject("loans")
    Hands(expert).confirm("clerks")
    assert list(rows(expert)) == order
    assert list(rows(expert, show="waiting")) == ["memos", "Add loan"]
    assert list(rows(expert, order="reading"))[:2] == ["memos", "loans"]


def test_each_side_shows_its_own_name_type_and_decision(shop, expert, developer):
    assert texts(page(expert, "review/"), "//main//thead//th") == ["Function", "Verdict"]
    hand_in(developer, "customers EIF\nvoucher")
    Hands(developer).decide("renamed", "order", name="sales order")
    Hands(developer).decide("rejected", "client")
    shop.edit("order", name="purchase")
    shop.add("ILF", "ledger")

    shown = rows(expert)
    assert shown["customer"][:2] == ["ILF customer +1 80%", "EIF customers"]
    assert shown["client"][:2] == ["ILF client 80%", "Rejected"]
    assert shown["voucher"][:2] == ["Not suggested", "voucher"]
    model, developers, verdict = shown["purchase"]
    assert model.startswith("ILF order ")
    assert developers == "ILF sales order Renamed"
    assert verdict == "✓ Confirmed ILF purchase"
    assert shown["ledger"][:2] == ["Not suggested", ""]

    Hands(developer).decide("accepted", "order line")
    differing = rows(expert, show="differing")
    assert {"customer", "client", "voucher", "purchase"} <= set(differing)
    assert not {"order line", "ledger"} & set(differing)


def test_hidden_sides_do_not_tell_who_gave_what(shop, expert, developer):
    hand_in(developer, "voucher")
    Hands(developer).decide("rejected", "client")
    shown = rows(expert, sides="hidden")
    assert [shown[name][0] for name in ("client", "voucher")] == ["ILF client", "ILF voucher"]
    assert "Developers" in panel(expert, shop["client"])
    assert "Developers" not in panel(expert, shop["client"], sides="hidden")


def test_a_search_goes_by_any_name_and_says_if_nothing_matches(shop, expert):
    shop.merge("client", "customer")
    assert list(rows(expert, q="CLIENT")) == ["customer", "client"]
    shop.confirm_all()
    assert "Nothing matches" in words(page(expert, "review/", q="zebra", show="waiting"))
    assert texts(page(expert, "review/", show="waiting"), "//main//tbody") == [
        "Every function has its verdict."
    ]


def test_a_link_to_a_function_opens_its_page(expert, project):
    import_rows(project, "Clerks keep books.")
    draft(project, *(row(project, "EI", f"Add book {number}") for number in range(55)))
    hands = Hands(expert)
    last = rows(expert, function=hands["Add book 52"]["id"])
    assert list(last) == [f"Add book {number}" for number in range(50, 55)]


def test_lapsed_and_set_aside_rows_are_explained(shop, cast, expert, project):
    shop.confirm("credit rating", "Add order line")
    new_version(cast, *REQUIREMENTS[:4], "Nothing else.", REQUIREMENTS[5], drafts=False)
    functions, perhaps = shop_rows(project)
    passage = StoredPassage.objects.filter(requirement__text=REQUIREMENTS[3]).latest("pk")
    scope = f"documents/{passage.version.document_id}/scope"
    expert.ok("post", scope, passage=passage.pk, scope="out")
    work(only=["scope"])
    gone = ("credit rating", "order line", "Add order line")
    draft(project, *(each for each in functions if each.name not in gone), perhaps=perhaps)

    assert "Confirm again" in rows(expert, show="waiting")["credit rating"][1]
    assert "documents have changed" in panel(expert, shop["credit rating"])
    assert texts(page(expert, "review/"), "//tr[@class='section']")[-1].startswith("Set aside")
    assert "Add order line" in list(rows(expert))[-2:]
    assert "out of scope" in panel(expert, shop["Add order line"])


def test_why_a_draft_stopped_is_said_in_the_readers_language(shop, expert, project):
    Project.objects.update(draft_state="on-request")
    project.jobs.filter(kind="draft").update(state="failed", error=DISK_FULL)
    assert DISK_FULL in words(page(expert, "review/"))
    expert.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "zh-hans"
    (notice,) = texts(page(expert, "review/"), "//p[@class='notice bad']")
    assert "磁盘" in notice


def test_evidence_marks_the_name_and_leads_to_its_passage(shop, expert):
    shown = page(expert, f"review/{shop['customer']['id']}/")
    assert texts(shown, "//blockquote//mark") == ["customer"]
    (link,) = shown.xpath("//blockquote/a/@href")
    assert expert.client.get(link).url.endswith("#passage-0")
    assert "Used by Create customer · Search customers" in words(shown)


@pytest.mark.parametrize("path", ["review/", "suggestions/"])
def test_what_only_blind_rows_hold_is_hidden_from_experts(shop, expert, manager, project, path):
    rating = shop["credit rating"]["id"]
    Project.objects.update(double_share=10)
    project.requirements.filter(text=REQUIREMENTS[4]).update(is_double=True)
    assert "credit rating" in rows(manager, path)
    assert "credit rating" not in rows(expert, path)
    assert rows(expert, f"{path}rows/", functions=rating) == {}
    assert expert.client.get(f"/projects/{project.pk}/{path}{rating}/").status_code == 404
    offered = page(expert, "review/targets/", functions=shop["order"]["id"], q="credit")
    assert words(offered) == "Nothing matches"


def test_a_merge_offers_the_likeliest_of_the_same_sort(shop, expert):
    def offered(*names, **query):
        shown = page(expert, "review/targets/", functions=shop.ids(*names), **query)
        return texts(shown, "//*[@class='name']")

    assert offered("order line")[0] == "order"
    assert offered("Add order line")[0] == "Place order"
    assert not {"order line", "Place order"} & set(offered("order line"))
    assert set(offered("client", "customer")[:2]) == {"client", "customer"}
    assert offered("client", q="customers") == ["customer"]


def test_only_the_applications_experts_read_the_baselines_name(cast, expert):
    sign(reviewed(expert, "Clerks add an [order record]."))
    later = follow_up(cast, "Clerks print [orders].")
    work()
    later.project.memberships.create(user=cast.manager, role="manager")
    manager = type(later)(cast.manager, later.project)
    file = Hands(later)["orders"]
    assert "In baseline" in rows(manager)["orders"][1]
    assert "order record" in panel(later, file)
    assert "order record" not in panel(manager, file) + words(page(manager, "review/"))


def test_the_last_step_is_offered_after_a_reload_to_whoever_took_it(shop, expert, colleague):
    step = shop.confirm("order")
    assert page(expert, "review/").xpath("//@data-undoes") == [str(step["id"])]
    assert page(colleague, "review/").xpath("//@data-undoes") == []


def test_comments_follow_a_merge_and_keep_their_function(shop, expert, project):
    expert.ok("post", "comments", function=shop["client"]["id"], text="Is it a customer?")
    expert.ok("post", "comments", function=shop["Place order"]["id"], text="By phone too?")
    shop.merge("client", "customer")
    assert "Is it a customer?" in panel(expert, shop["customer"])
    draft(project)
    assert "By phone too?" in panel(expert, shop["Place order"])
    assert "Place order" in words(page(expert, "comments/"))

    step = shop.add("EI", "Void order")
    expert.ok("post", "comments", function=step["functions"][0], text="Really?")
    expert.refused("post", f"steps/{step['id']}/undo", 409)
    expert.refused("post", "comments", function=step["functions"][0], item=1, text="Both?")


def test_the_panel_explains_a_flag_that_is_about_another_row(shop, expert):
    (message,) = page(expert, "review/").xpath(
        "//*[@data-name='order line']//*[@role='img']/@title"
    )
    assert message in panel(expert, shop["order line"])


def test_a_step_names_both_files_each_time_that_a_name_moves(shop):
    both = set(shop.ids("customer", "client"))
    assert set(shop.move("customers", "client")["functions"]) == both
    back = shop.move("customers", "customer")
    assert set(back["functions"]) == both
    assert set(shop.undo(back)["functions"]) == both
