"""The draft's and the developers' files and transactions, against the verdicts."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from annotation.jobs.models import Job
from annotation.jobs.running import run_job
from annotation.projects.models import Project
from annotation.projects.requests import request_retrain
from annotation.scores.models import DraftSizes
from tests.annotation.cast import Api, draft, import_rows, labelled, make_project, work
from tests.annotation.counts.story import shown, sign
from tests.annotation.drafter import row
from tests.annotation.functions.shop import Hands, open_shop


def counts(api, basis):
    sides = api.ok("get", "scores", basis=basis)["sides"]
    scored = [side for side in sides if side["score"]]
    return {
        each["side"]: tuple(each["score"][key] for key in ("tp", "fp", "fn")) for each in scored
    }


def test_a_second_row_for_one_file_is_wrong_and_a_perhaps_is_a_miss(shop, manager):
    shop.merge("client", "customer")
    shop.reject("Add order line")
    shop.confirm("Print sales report")
    shop.add("ILF", "invoice")
    shop.confirm_all()
    assert counts(manager, "distinct") == {"model": (4, 1, 1)}
    assert counts(manager, "transactions") == {"model": (3, 1, 1)}
    misses = manager.ok("get", "scores/misses", basis="transactions")
    assert {each["name"]: each["is_missed"] for each in misses} == {
        "Add order line": False,
        "Print sales report": True,
    }


def test_developers_transactions_are_scored_alone_and_with_the_model(shop, developer, manager):
    developer.ok("post", "list", text="Add customer EI\nDelete planet EI")
    developer.ok("post", "list/hand-in")
    Hands(developer).decide("accepted", "Place order")
    shop.reject("Delete planet")
    shop.confirm_all()
    scores = counts(manager, "transactions")
    assert (scores["alone"], scores["together"]) == ((1, 1, 3), (2, 1, 2))


def test_a_later_draft_neither_mends_nor_spoils_the_score(shop, project, manager):
    shop.confirm("order")
    draft(project, row(project, "ILF", "order", at=2), row(project, "ILF", "address"))
    import_rows(project, "Guards inspect the fence.", drafts=False)
    shop.add("ILF", "fence")
    shop.confirm_all()
    assert counts(manager, "distinct") == {"model": (1, 4, 1)}


def test_labels_that_come_before_the_first_draft_do_not_shape_the_scored_one(project, expert):
    import_rows(project, labelled("Clerks add [orders]."))
    work()
    assert list(project.functions.files().values_list("name", "is_scored")) == [("orders", False)]


def test_the_export_of_all_scores_has_their_total(shop, manager):
    shop.confirm_all()
    lines = manager.ok("get", "/scores/export", format="csv").decode().splitlines()
    assert lines[-3].startswith("All projects") and ",5,0,0," in lines[-3]


def test_the_drafts_size_stands_against_the_signed_size_and_the_starters(shop, cast, manager, lead):
    shop.reject("client", "order line")
    shop.confirm_all()
    sign(shop.api)
    assert "+47%" in shown(manager, "scores/")

    second = open_shop(Api(cast.expert, make_project(cast.expert, "Second")))
    second.confirm_all()
    sign(second.api)
    assert "Model, " in shown(second.api, "/sizes/")

    work(models=True, only=["compare"])
    sizes = DraftSizes.objects.get(project=shop.project)
    assert (sizes.drafted, sizes.signed, sizes.starter > 0) == (63, 43, True)
    assert "on average 23%" in shown(lead, "/models/")


def test_transactions_that_are_judged_after_closing_are_scored(shop, manager):
    shop.api.ok("post", "functions/verdicts", all_open="files", verdict="confirmed")
    shop.api.ok("post", "review/closure")
    shop.reject("Add order line")
    shop.confirm_all()
    work(only=["score"])
    assert counts(manager, "transactions") == {"model": (3, 1, 0)}
    assert "A clerk can add an order line" in shown(manager, "scores/misses/?basis=transactions")


def test_a_closed_review_loses_the_scores_of_verdicts_that_are_taken_back(shop, manager):
    shop.api.ok("post", "functions/verdicts", all_open="files", verdict="confirmed")
    shop.api.ok("post", "review/closure")
    closed = manager.ok("get", "scores")
    step = shop.confirm_all()
    work(only=["score"])
    assert manager.ok("get", "scores")["judged_at"] > closed["judged_at"]
    shop.undo(step)
    work(only=["score"])
    assert counts(manager, "transactions") == {}
    assert manager.ok("get", "scores") == closed


def test_the_export_dates_a_verdict_in_the_sites_time_zone(shop, manager, settings):
    settings.TIME_ZONE = "Asia/Shanghai"
    shop.confirm_all()
    shop.project.functions.update(judged_at=datetime(2026, 3, 1, 20, tzinfo=UTC))
    assert "2026-03-02" in manager.ok("get", "scores/export", format="csv").decode()


def test_the_demo_is_left_out_of_the_comparison_with_the_starter(project, lead):
    DraftSizes.objects.create(project=project, signed=100, drafted=110, starter=150)
    assert "On signed counts" in shown(lead, "/models/")
    Project.objects.update(is_demo=True)
    assert "On signed counts" not in shown(lead, "/models/")


def test_a_later_version_is_compared_without_drafting_again(shop):
    DraftSizes.objects.create(project=shop.project, signed=1, drafted=1, starter=12345)
    shop.confirm_all()
    sign(shop.api)
    work(models=True, only=["compare"])
    sizes = DraftSizes.objects.get()
    assert (sizes.drafted, sizes.signed, sizes.starter) == (63, 63, 12345)


def test_the_comparison_gives_way_to_a_retrain(shop, monkeypatch):
    monkeypatch.setattr("annotation.counts.draft_job.REPORT_EVERY_SECONDS", 0)
    shop.confirm_all()
    sign(shop.api)
    request_retrain(["en"], after_quiet=timedelta())
    comparisons = Job.objects.filter(kind="compare", state="queued")
    comparisons.update(due_at=timezone.now())
    run_job(comparisons.get().pk)
    assert comparisons.exists()
    assert not DraftSizes.objects.exists()
