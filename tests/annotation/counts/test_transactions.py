from annotation.jobs.models import Job
from tests.annotation.cast import import_rows, save, work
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


def test_a_developer_sees_them_after_handing_in_and_the_expert_has_the_last_word(
    project, expert, developer
):
    specified(project, *LENDING[:2])
    developer.refused("get", "transactions", 403)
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
    assert [name.text for name in project.names.all()] == ["loan application"]
    assert [entry.text for entry in project.dictionary.all()] == ["loan application"]
    assert [term["name"] for term in expert.ok("get", "glossary")] == ["loan application"]
    assert expert.ok("get", "scores")["sides"][1]["score"]["f1"] == 1
    expert.ok("post", "transactions/verdicts", all_open=True, verdict="confirmed")
    assert expert.ok("get", "count")["obstacle"] == ""
    assert len(kinds(expert)) == 2


def test_a_cancelled_draft_waits_until_someone_asks_again(project, expert):
    (row,) = import_rows(project, "Clerks delete a memo.")
    save(expert, row, "Clerks delete a [memo].")
    expert.ok("post", "functions/draft")
    assert "still drafting" in expert.ok("get", "count")["obstacle"]
    expert.ok("post", f"/jobs/{Job.objects.get(kind='draft', state='queued').pk}/cancel")
    assert "did not finish" in shown(expert, "review/findings/")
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
