import pytest

from annotation.jobs.models import Job
from counting.checks import Reason
from tests.annotation.cast import (
    bracketed,
    close,
    import_rows,
    import_suggested,
    item_ids,
    save,
    verdict,
)


def finished(project):
    return [bracketed(row) for row in project.requirements.filter(state="done")]


def test_verdicts_become_labels_and_dictionary_entries(project, expert):
    import_suggested(
        project,
        "录入商户[贷款信息]。",
        "撤销[订单]。",
        "查看[订单记录]。",
        "打印发票。",
        "系统应稳定。",
    )
    verdict(expert, "贷款信息", "corrected", name="商户贷款信息")
    verdict(expert, "订单记录", "merged", name="订单")
    expert.ok("post", "items", name="发票")
    expert.ok("post", "review/closure")

    assert finished(project) == [
        "录入[商户贷款信息]。",
        "撤销[订单]。",
        "查看[订单记录]。",
        "打印[发票]。",
    ]
    assert {entry.text for entry in project.dictionary.all()} == {
        "商户贷款信息",
        "订单",
        "订单记录",
        "发票",
    }
    assert Job.objects.filter(kind="retrain", subject="zh", state="queued").count() == 1


@pytest.mark.parametrize("reason", list(Reason))
def test_only_four_reasons_remove_a_span(project, expert, reason):
    import_suggested(project, "Clerks edit [prices].")
    verdict(expert, "prices", "rejected", reason=reason, name="catalogue", note="See the contract.")
    expert.ok("post", "review/closure")
    is_removed = reason in ("not-data", "attribute", "code-data", "technical")
    assert finished(project) == ["Clerks edit prices." if is_removed else "Clerks edit [prices]."]


def test_a_correction_that_the_text_does_not_hold_trains_nothing(project, expert):
    import_suggested(project, "Clerks void [bills].")
    verdict(expert, "bills", "corrected", name="customer invoices")
    expert.ok("post", "review/closure")
    assert finished(project) == []


def test_a_row_with_an_unjudged_mention_gets_its_spans_but_does_not_train(project, expert):
    _, second = import_suggested(project, "Void [bills].", "Copy bills into [ledgers].")
    expert.ok(
        "post", "review/verdicts", items=item_ids(project, "bills", "ledgers"), verdict="confirmed"
    )
    expert.ok("post", "review/closure")
    assert finished(project) == ["Void [bills]."]
    assert bracketed(second) == "Copy bills into [ledgers]."


def test_a_developers_bare_name_does_not_overrule_a_finished_row(project, expert, developer):
    first, _ = import_rows(project, "Users see the weather.", "Admins delete users.")
    save(expert, first, "Users see the weather.")
    developer.ok("post", "list", text="users")
    developer.ok("post", "list/hand-in")
    verdict(expert, "users", "confirmed")
    expert.ok("post", "review/closure")
    assert finished(project) == ["Users see the weather.", "Admins delete [users]."]


def test_a_developers_rejection_never_trains(project, developer):
    import_suggested(project, "Clerks void [bills].")
    developer.ok("post", "list/hand-in")
    developer.ok("post", "decisions", items=item_ids(project, "bills"), decision="rejected")
    assert finished(project) == []
    assert not Job.objects.filter(kind="retrain").exists()


def test_closing_waits_for_every_verdict_and_then_freezes_the_project(project, expert):
    (row,) = import_suggested(project, "Clerks void [bills].")
    assert expert.refused("post", "review/closure") == "1 file has no verdict yet."
    verdict(expert, "bills", "confirmed")
    expert.ok("post", "review/closure")
    assert "closed" in expert.refused(
        "put", f"requirements/{row.pk}/annotation", revision=1, spans=[]
    )
    assert "closed" in expert.refused("post", "imports", text="More.")

    expert.ok("delete", "review/closure")
    verdict(expert, "bills", "rejected", reason="not-data")
    expert.ok("post", "review/closure")
    assert finished(project) == ["Clerks void bills."]
    assert not project.dictionary.exists()


def test_aliases_follow_their_target_and_outlive_its_rejection(project, expert):
    import_suggested(project, "See [bills], [invoices] and [sales invoices].")
    verdict(expert, "bills", "merged", name="invoices")
    verdict(expert, "invoices", "merged", name="sales invoices")
    assert project.functions.get(name="bills").target.name == "sales invoices"
    verdict(expert, "sales invoices", "rejected", reason="out-of-scope", anyway=True)
    assert {item["verdict"] for item in expert.ok("get", "items")} == {"rejected"}
    verdict(expert, "sales invoices", "confirmed")
    assert [item["verdict"] for item in expert.ok("get", "items")] == ["merged"] * 2 + ["confirmed"]


def test_a_confirmed_name_is_a_label_beside_one_corrected_to_words_that_the_text_lacks(
    project, expert
):
    (row,) = import_suggested(project, "Clerks copy [bills] into [ledgers].")
    verdict(expert, "bills", "corrected", name="customer invoices")
    verdict(expert, "ledgers", "confirmed")
    close(expert)
    assert bracketed(row) == "Clerks copy bills into [ledgers]."
    assert finished(project) == []


def test_a_typo_goes_when_its_correction_is_taken_back(project, expert):
    import_suggested(project, "See [bills].")
    verdict(expert, "bills", "corrected", name="invioces")
    verdict(expert, "bills", "")
    assert [(item["name"], item["verdict"]) for item in expert.ok("get", "items")] == [
        ("bills", "")
    ]
    assert project.functions.get().name == "bills"


def test_a_name_is_corrected_in_case_alone(project, expert):
    import_suggested(project, "See [fees].")
    verdict(expert, "fees", "corrected", name="Fees")
    (item,) = expert.ok("get", "items")
    assert (item["name"], item["verdict"]) == ("Fees", "confirmed")


@pytest.mark.parametrize(
    "details",
    [{"verdict": "rejected"}, {"verdict": "rejected", "reason": "other"}, {"verdict": "merged"}],
)
def test_a_verdict_without_its_grounds_is_refused(project, expert, details):
    import_suggested(project, "See [bills].")
    expert.refused("post", "review/verdicts", items=item_ids(project, "bills"), **details)
    assert project.functions.get().verdict == ""


def test_reopening_takes_the_names_out_of_the_dictionary(project, expert):
    import_suggested(project, "Clerks add [orders].")
    verdict(expert, "orders", "confirmed")
    close(expert)
    assert project.dictionary.count() == 1
    expert.ok("delete", "review/closure")
    assert project.dictionary.count() == 0


def test_a_closed_project_can_be_renamed_but_keeps_its_double_labelling(project, expert):
    import_suggested(project, "Clerks add [orders].")
    expert.ok("patch", "", double_share=50)
    verdict(expert, "orders", "confirmed")
    close(expert)
    assert "closed" in expert.refused("patch", "", name="Other", double_share=0)
    assert expert.ok("get", "")["name"] == "Lending"
    assert expert.ok("patch", "", name="Other", double_share=50)["name"] == "Other"
