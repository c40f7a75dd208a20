"""What cannot be counted as written is asked about, and what was said to it is kept."""

import pytest
from django.utils import translation

from annotation.counts.unsigned import UnsignedCount
from annotation.labelling.double import set_double_share
from counting.report.record import CountRecord
from counting.stored import from_json, to_json
from extraction.text.vagueness import find_vague_words
from tests.annotation.counts.story import shown
from tests.annotation.documents.story import import_text, mark, passage
from tests.annotation.reading.story import drafted, next_index, page

MARKED = [
    "A clerk can manage the [tariff].",
    "A clerk can add a [parcel] with its weight, size, etc. A clerk can view the [parcel].",
    "A clerk can add a [complaint].",
]
TEXT = "# Post\n\n" + "\n\n".join(MARKED).replace("[", "").replace("]", "")


def questions(api):
    return {each["doubt"]: each for each in api.ok("get", "questions")}


def settle(api, doubt, outcome, **more):
    api.ok("post", "questions", questions=[questions(api)[doubt]["key"]], outcome=outcome, **more)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("An agent can Manage bookings, refunds and so on.", ["Manage", "and so on"]),
        ("An agent can manage bookings: add, edit and delete them.", []),
        ("The manager shall maintain data integrity.", []),
        ("I want a calendar, so that I can manage my time.", []),
        ("The layout is TBD.", ["TBD"]),
        ("专员可以管理合同、附件等资料，格式待定。", ["管理", "等", "待定"]),
        ("专员可以维护合同，包括新增、修改和删除。", []),
        ("合同管理模块由管理员使用，按等级排队等待，金额须相等。", []),
    ],
)
def test_vague_words_are_found_in_both_languages(text, words):
    assert [span.of(text) for _kind, span in find_vague_words(text)] == words


def test_questions_follow_the_count_and_the_scope(cast, expert, project):
    drafted(expert, TEXT, MARKED)
    assert [each["text"] for each in expert.ok("get", "questions")] == [
        "Which operations does “manage” stand for?",
        "Nothing creates “tariff”. Where does it come from?",
        "What else does “etc.” stand for?",
        "Nothing reads “complaint”. Where is it used?",
    ]
    assert questions(expert)["open-end"]["quotation"].startswith("A clerk can add a parcel")
    assert 'class="vague"' in page(expert)
    assert next_index(expert, to="question", after=2) == 3
    assert next_index(expert, to="question", after=3) == 1

    expert.ok("post", "functions", name="View complaint", kind="EQ")
    assert "unread" not in questions(expert)
    mark(expert, "out", passage(expert, "etc"))
    assert set(questions(expert)) == {"upkeep", "unwritten"}
    set_double_share(expert=cast.expert, project=project, share=100)
    assert set(questions(expert)) == {"upkeep"}


def test_a_question_reaches_the_developers_once(expert, developer):
    drafted(expert, TEXT, MARKED)
    developer.ok("post", "list", text="parcel")
    developer.ok("post", "list/hand-in")
    for _click in range(2):
        settle(expert, "upkeep", "asked", text="Deleting too?")
    settle(expert, "unread", "asked")
    on_words, on_file = developer.ok("get", "comments")
    assert on_words["text"] == "Which operations does “manage” stand for?\nDeleting too?"
    assert on_words["requirement"] and on_file["function"]
    assert "stand for" not in page(developer)


def test_the_report_has_what_is_open_or_answered_in_either_language(expert, project):
    drafted(expert, TEXT, MARKED)
    key = questions(expert)["upkeep"]["key"]
    assert "Write" in expert.refused("post", "questions", questions=[key], outcome="answered")
    settle(expert, "upkeep", "answered", text="Adding and changing.")
    settle(expert, "open-end", "dismissed")
    assert "stand for" in page(expert, "questions/", show="settled")
    assert "stand for" not in page(expert, "questions/")

    recorded = from_json(CountRecord, to_json(UnsignedCount(project).record)).questions
    assert [(each.text, each.answer) for each in recorded] == [
        ("manage", "Adding and changing."),
        ("tariff", ""),
        ("complaint", ""),
    ]
    assert recorded[0].citation.section == "Post"
    with translation.override("zh-hans"):
        assert recorded[0].wording == "“manage”具体包括哪些操作？"
    report = expert.client.get(f"/projects/{project.pk}/count/report/").text
    assert "Adding and changing." in report
    assert "Nothing reads “complaint”" in report


def test_an_answer_outlives_reopening_and_a_new_version(expert):
    first = import_text(expert, TEXT)
    settle(expert, "upkeep", "answered", text="Adding only.")
    settle(expert, "upkeep", "")
    import_text(
        expert, TEXT.replace("tariff.", "tariff. It is public."), document=first["document"]
    )
    kept = questions(expert)["upkeep"]
    assert (kept["outcome"], kept["answer"]) == ("", "Adding only.")


def test_the_summary_counts_the_findings_and_the_questions_that_the_report_prints(expert, project):
    drafted(expert, f"{TEXT}\n\nThe layout is TBD. It is blue.\n\nThe layout is TBD.", MARKED)
    settle(expert, "upkeep", "answered", text="Add and delete.")
    settle(expert, "open-end", "dismissed")
    expert.ok("post", "functions", name="Weigh lorry", kind="EI")
    printed = [each for each in UnsignedCount(project).record.questions if not each.answer]
    findings = expert.ok("get", "findings")
    assert (len(printed), len(findings) > 1) == (3, True)

    assert "count/unsettled/" in shown(expert, "count/")
    notice = shown(expert, "count/unsettled/")
    assert "3 questions are open, and the report will print them." in notice
    assert f"{len(findings)} findings point" in notice
    assert f"documents/{project.documents.get().pk}/questions/" in notice
