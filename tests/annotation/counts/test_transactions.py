import pytest

from annotation.jobs.models import Job
from tests.annotation.cast import import_rows, item_ids, save, work
from tests.annotation.counts.story import LENDING, by_name, shown, size, specified


def kinds(api):
    return {name: line["kind"] for name, line in by_name(api, "transactions").items()}


def judge(api, name, verdict="confirmed", **details):
    api.ok(
        "post",
        "transactions/verdicts",
        keys=[by_name(api, "transactions")[name]["key"]],
        verdict=verdict,
        **details,
    )


def test_verbs_propose_transactions_with_their_requirements(project, expert):
    rows = specified(project, *LENDING[:2], "产品经理维护[贷款产品]。")
    assert kinds(expert) == {
        "Create loan application": "EI",
        "View loan application": "EQ",
        **{"新增贷款产品": "EI", "修改贷款产品": "EI", "删除贷款产品": "EI", "查询贷款产品": "EQ"},
    }
    assert by_name(expert, "transactions")["View loan application"]["requirements"] == [rows[1].pk]


def test_a_mention_that_the_model_missed_still_proposes_until_an_expert_says_otherwise(
    project, expert
):
    _, missed = specified(project, "Clerks add an [invoice].", "Clerks cancel an invoice.")
    assert by_name(expert, "transactions")["Cancel invoice"]["requirements"] == [missed.pk]
    assert expert.ok("get", "items")[0]["mentions"] == 1
    save(expert, missed, missed.text)
    assert list(kinds(expert)) == ["Add invoice"]


def test_a_developer_sees_them_after_handing_in_and_the_expert_has_the_last_word(
    project, expert, developer
):
    specified(project, *LENDING[:2])
    developer.refused("get", "transactions", 403)
    assert (
        developer.client.get(f"/projects/{project.pk}/suggestions/transactions/").status_code == 403
    )
    developer.ok("post", "list/hand-in")
    key = by_name(developer, "transactions")["View loan application"]["key"]
    developer.ok("post", "transactions/decisions", keys=[key], decision="rejected")
    expert.ok("post", "items", name="loan application")
    assert size(expert) == 18
    assert "reason" in expert.refused(
        "post", "transactions/verdicts", keys=[key], verdict="rejected"
    )
    judge(expert, "View loan application", "rejected", reason="out-of-scope")
    assert size(expert) == 14
    assert by_name(expert, "transactions")["View loan application"]["decision"] == "rejected"


def test_they_stay_out_of_the_review_of_dfs_and_can_be_judged_after_it(project, expert, developer):
    specified(project, *LENDING[:2])
    developer.ok("post", "list", text="loan application ILF\nCreate loan application EI")
    developer.ok("post", "list/hand-in")
    expert.ok("post", "items", name="loan application")
    expert.ok("post", "review/closure")
    work()
    assert [item.name for item in project.items.all()] == ["loan application"]
    assert [entry.text for entry in project.dictionary.all()] == ["loan application"]
    assert [term["name"] for term in expert.ok("get", "glossary")] == ["loan application"]
    assert expert.ok("get", "scores")["sides"][1]["score"]["f1"] == 1
    expert.ok("post", "transactions/verdicts", all_open=True, verdict="confirmed")
    assert expert.ok("get", "count")["obstacle"] == ""
    assert len(kinds(expert)) == 2


def test_a_transaction_follows_its_df_when_that_is_merged_or_rejected(project, expert):
    specified(
        project,
        "Clerks add a [client].",
        "Clerks create a [customer].",
        "Clerks change the [price].",
    )
    for name in kinds(expert):
        judge(expert, name)
    expert.ok(
        "post",
        "review/verdicts",
        items=item_ids(project, "client"),
        verdict="merged",
        name="customer",
    )
    expert.ok(
        "post",
        "review/verdicts",
        items=item_ids(project, "price"),
        verdict="rejected",
        reason="attribute",
    )
    lines = by_name(expert)
    assert {name: line["verdict"] for name, line in lines.items()} == dict.fromkeys(
        ["customer", "Add customer"], "confirmed"
    )
    assert lines["customer"]["aliases"] == ["client"]


def test_a_team_changes_what_a_verb_means_and_verdicts_outlive_that(project, expert):
    specified(
        project,
        "Clerks frobnicate the [ledger].",
        "Auditors review the [ledger].",
        "Clerks add a [memo].",
    )
    verbs = f"/applications/{project.application_id}/verbs"
    judge(expert, "Add memo")
    expert.ok("post", verbs, verb="Review", action="process")
    expert.ok("post", verbs, verb="add", action="none")
    assert kinds(expert) == {"Review ledger": "EI", "Add memo": "EI"}
    expert.ok("post", verbs, verb="review", action="")
    assert kinds(expert)["Review ledger"] == "EQ"


def test_saving_a_label_starts_no_job_but_reading_the_count_does(project, expert):
    (row,) = import_rows(project, "Clerks delete a memo.")
    save(expert, row, "Clerks delete a [memo].")
    assert not Job.objects.filter(kind="usage", state="queued").exists()
    assert "still reading" in expert.ok("get", "count")["obstacle"]
    work()
    assert kinds(expert) == {"Delete memo": "EI"}


def test_a_cancelled_search_for_transactions_waits_until_someone_asks_again(project, expert):
    (row,) = import_rows(project, "Clerks delete a memo.")
    save(expert, row, "Clerks delete a [memo].")
    assert "Finding transactions" in shown(expert, "review/transactions/")
    expert.ok("post", f"/jobs/{Job.objects.get(kind='usage', state='queued').pk}/cancel")
    assert "Try again" in shown(expert, "review/transactions/")
    expert.ok("post", "transactions")
    work()
    assert kinds(expert) == {"Delete memo": "EI"}


def test_each_reader_gets_an_edit_in_their_own_language(project, expert):
    specified(project, "Clerks delete a [memo].")
    key = by_name(expert, "transactions")["Delete memo"]["key"]
    expert.ok("post", "count/sizings", key=key, change="conversion")
    assert "Change: Data conversion" in shown(expert, "history/")
    expert.client.cookies["dex_language"] = "zh-hans"
    assert "数据转换" in shown(expert, "history/")


def test_the_matrix_shows_what_the_requirements_forgot(project, expert):
    specified(project, *LENDING)
    assert shown(expert, "count/matrix/").count(">Missing<") == 2


@pytest.mark.parametrize("name", ["订阅", "举报", "者信息", "审批记录", "员工"])
def test_a_confirmed_transaction_stays_one_whatever_its_data_is_called(
    project, expert, developer, name
):
    specified(project, f"用户可以取消[{name}]。", f"管理员维护[{name}]。")
    proposed = set(kinds(expert))
    assert len(proposed) == 5
    expert.ok("post", "review/verdicts", items=[project.items.get().pk], verdict="confirmed")
    expert.ok("post", "transactions/verdicts", all_open=True, verdict="confirmed")
    developer.ok("post", "list", text=f"取消{name} EI")
    developer.ok("post", "list/hand-in")
    work()
    lines = [
        (line["function"]["name"], line["verdict"]) for line in expert.ok("get", "transactions")
    ]
    assert sorted(lines) == sorted((each, "confirmed") for each in proposed)
