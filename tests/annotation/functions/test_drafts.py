"""A new draft, a new version and a change of scope, against what people have said."""

from unittest.mock import patch

from django.utils import timezone

from annotation.projects.models import Project
from annotation.review.functions.drafted import storing
from tests.annotation.cast import draft, import_rows, new_version, save, work
from tests.annotation.drafter import row
from tests.annotation.functions.shop import REQUIREMENTS, Hands, shop_rows


def draft_again(project):
    functions, perhaps = shop_rows(project)
    draft(project, *functions, perhaps=perhaps)


def switch(cast, *texts):
    """Imports a version, and leaves the draft that it asks for waiting."""
    new_version(cast, *texts, drafts=False)


def test_the_same_draft_again_changes_nothing(shop):
    before = shop.functions()
    draft_again(shop.project)
    assert shop.functions() == before


def test_a_draft_changes_only_rows_that_nobody_acted_on(shop, project):
    shop.confirm("customer", "Create customer")
    shop.reject("client")
    acted = {name: shop[name] for name in ("customer", "Create customer", "client")}
    order = shop["order"]["id"]
    draft(
        project,
        row(project, "EIF", "customer data", aliases=["customer"]),
        row(project, "ILF", "client", at=2),
        row(project, "ILF", "orders", at=2, aliases=["order", "order line"]),
        row(project, "EI", "Add a new customer account"),
    )
    assert {name: shop[name] for name in acted} == acted
    assert shop.counted() == {"customer", "Create customer", "orders"}
    assert shop["orders"]["id"] == order


def test_a_draft_does_not_bring_back_what_was_merged(shop):
    shop.merge("client", "customer")
    shop.merge("order line", "order", relation="subgroup")
    size = shop.size()
    draft_again(shop.project)
    assert shop.size() == size
    assert shop.uses("Place order") == {"order": True, "customer": False}


def test_files_are_stored_again_only_when_one_was_deleted(shop, project):
    shop.confirm_all()
    shop.reject("sales report")
    with patch.object(storing, "store_files", wraps=storing.store_files) as store_files:
        draft(project, row(project, "ILF", "order", at=2))
    assert store_files.call_count == 1


def test_a_draft_keeps_the_uses_that_an_expert_gave_with_a_number(project, expert, developer):
    import_rows(project, *REQUIREMENTS)
    developer.ok("post", "list", text="invoice ILF\nCreate customer EI")
    developer.ok("post", "list/hand-in")
    shop = Hands(expert)
    shop.edit("Create customer", uses=[{"file": shop["invoice"]["id"]}], refs=3)
    draft_again(project)
    assert shop.uses("Create customer") == {"invoice": False}


def test_listed_ftrs_follow_a_file_that_a_draft_or_a_list_counts_again(shop, project, developer):
    shop.edit("Place order", fields=["item"])
    draft(project, row(project, "ILF", "order", at=2))
    assert shop["Place order"]["refs"] == 1
    draft_again(project)
    assert shop["Place order"]["refs"] == 2
    draft(project, row(project, "ILF", "order", at=2))
    developer.ok("post", "list", text="client")
    developer.ok("post", "list/hand-in")
    assert shop["Place order"]["refs"] == 2


def test_listed_ftrs_follow_a_file_that_a_label_brings_back(shop, cast, project, expert):
    shop.edit("Place order", fields=["item"])
    shop.confirm("client")
    switch(cast, *REQUIREMENTS[3:])
    assert not shop["client"]["is_counted"]
    assert shop["Place order"]["refs"] == 1
    import_rows(project, "We bill the clientele.", drafts=False)
    save(expert, project.requirements.latest("pk"), "We bill the [client]ele.")
    assert shop["Place order"]["refs"] == 2


def test_a_list_that_came_first_gets_the_drafts_names_and_evidence(project, expert, developer):
    import_rows(project, *REQUIREMENTS)
    developer.ok("post", "list", text="customers ILF\nAdd customer EI")
    developer.ok("post", "list/hand-in")
    draft_again(project)
    shop = Hands(expert)
    assert shop.names("customers") == {"customers": "name", "customer": "alias"}
    assert shop.uses("Add customer") == {"customers": True}
    assert shop.counted().isdisjoint(["customer", "Create customer"])


def test_a_confirmed_function_lapses_with_its_requirement_and_returns_with_it(shop, cast):
    shop.confirm_all()
    size = shop.size()
    switch(cast, *REQUIREMENTS[:1], *REQUIREMENTS[2:])
    assert (shop.size(), set(shop.functions("waiting"))) == (size - 4, {"Search customers"})
    shop.api.ok("delete", f"imports/{shop.project.imports.latest('pk').pk}")
    work(only=["discard"])
    assert (shop.size(), shop.functions("waiting")) == (size, {})


def test_evidence_follows_a_requirement_that_is_reworded(shop, cast):
    shop.confirm_all()
    switch(cast, REQUIREMENTS[0], "A clerk can search all customers.", *REQUIREMENTS[2:])
    assert shop["Search customers"]["is_counted"]
    (evidence,) = shop["Search customers"]["evidence"]
    assert shop.project.requirements.current().filter(pk=evidence["requirement"]).exists()


def test_a_redraft_adds_nothing_to_a_finished_review_but_perhaps(shop, project, expert):
    shop.confirm_all()
    size = shop.size()
    last = project.requirements.get(text=REQUIREMENTS[-1])
    save(expert, last, "A [manager] can print the sales report.")
    work()
    assert (shop["manager"]["is_perhaps"], shop.size()) == (True, size)


def test_an_older_project_is_drafted_when_its_expert_asks(project, expert):
    Project.objects.update(draft_state="on-request")
    (first,) = import_rows(project, "Clerks add a memo.")
    save(expert, first, "Clerks add a [memo].")
    work()
    assert not project.functions.exists()
    expert.ok("post", "functions/draft")
    work()
    assert Hands(expert).counted() == {"memo", "Add memo"}


def test_what_is_drafted_only_in_blind_rows_is_hidden_from_experts(shop, manager):
    Project.objects.update(double_share=50)
    shop.project.requirements.filter(text=REQUIREMENTS[1]).update(is_double=True)
    assert "Search customers" not in shop.functions()
    assert "Search customers" in Hands(manager).functions()
    shop.confirm_all()
    assert "hidden" in shop.api.ok("get", "count")["obstacle"]


def test_a_new_documents_draft_starts_when_its_suggestions_are_made(project):
    import_rows(project, "Clerks add a memo.", drafts=False)
    waiting = project.jobs.filter(kind="draft", state="queued", due_at__gt=timezone.now())
    assert waiting.exists()
    work(models=True, only=["suggest"])
    assert project.jobs.get(kind="draft").due_at <= timezone.now()


def test_an_older_projects_open_names_keep_it_from_being_signed(shop):
    shop.confirm_all()
    Project.objects.update(draft_state="on-request")
    assert "draft the count" in shop.api.ok("get", "count")["obstacle"]
    shop.reject("sales report")
    assert shop.api.ok("get", "count")["obstacle"] == ""
