import pytest
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.documents.labels.models import Label
from annotation.errors import Refused
from annotation.jobs.models import Job
from annotation.labelling.spans import checked_spans
from tests.annotation.cast import bracketed, import_rows, import_suggested, item_ids, save, suggest


def tags(saved):
    return "".join(tag for _start, _end, tag in saved["tags"])


def test_touching_spans_are_both_kept(project, expert):
    (row,) = import_rows(project, "用户订单")
    assert tags(save(expert, row, "[用户][订单]")) == "BEBE"


def test_white_space_at_the_ends_is_dropped(project, expert):
    (row,) = import_rows(project, "The pump stops")
    assert save(expert, row, "The [pump ]stops")["spans"] == [[4, 8]]
    assert save(expert, row, "The[ ]pump stops")["spans"] == []


@pytest.mark.parametrize("spans", [[[0, 9], [5, 9]], [[5, 99]], [[4, 4]], [[-1, 3]], [[1]], "0-4"])
def test_impossible_spans_are_refused_and_nothing_is_lost(project, expert, spans):
    (row,) = import_rows(project, "fuel pump stops")
    save(expert, row, "[fuel] pump stops")
    expert.refused("put", f"requirements/{row.pk}/annotation", revision=1, spans=spans)
    assert bracketed(row) == "[fuel] pump stops"


def test_the_database_guards_offsets_too(project, expert):
    (row,) = import_rows(project, "fuel pump")
    save(expert, row, "fuel pump")
    with pytest.raises(IntegrityError):
        Label.objects.create(annotation=row.annotations.get(), start=3, end=3)


@settings(derandomize=True)
@given(
    st.text("a 𠮷\n", max_size=12),
    st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12)), max_size=3),
)
def test_checked_spans_are_ordered_apart_and_trimmed(text, pairs):
    try:
        spans = checked_spans(text, pairs)
    except Refused:
        return
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(span.of(text) == span.of(text).strip() != "" for span in spans)
    assert checked_spans(text, spans) == spans


def test_a_stale_save_is_a_conflict(project, expert, colleague):
    (row,) = import_rows(project, "fuel pumps stop")
    save(expert, row, "[fuel] pumps stop")
    colleague.refused("put", f"requirements/{row.pk}/annotation", 409, revision=0, spans=[[5, 10]])
    assert bracketed(row) == "[fuel] pumps stop"


def test_finished_rows_ask_for_one_retrain_and_unfinished_ones_for_none(project, expert):
    rows = import_rows(project, "Void bills.", "Void memos.", "Be quick.")
    save(expert, rows[0], "Void [bills].", done=False)
    assert not Job.objects.filter(kind="retrain").exists()
    for row, line in zip(rows, ["Void [bills].", "Void [memos].", "Be quick."], strict=True):
        save(expert, row, line)
    assert list(Job.objects.filter(kind="retrain").values_list("subject", flat=True)) == ["en"]


def test_dismissing_a_suggestion_holds_whatever_a_later_model_says(project, expert):
    first, _ = import_suggested(project, "[pump] stops", "[valve] runs")
    save(expert, first, "pump stops", dismissed=[[0, 4]], done=False)
    suggest(project, "[pump] stops", "[valve] runs", confidence=0.95)
    assert [len(row["suggestions"]) for row in expert.ok("get", "requirements")] == [0, 1]


def test_new_suggestions_leave_labels_alone(project, expert):
    (row,) = import_suggested(project, "fuel [pump] stops")
    save(expert, row, "[fuel pump] stops", done=False)
    suggest(project, "fuel [pump] [stops]")
    (listed,) = expert.ok("get", "requirements")
    assert listed["spans"] == [[0, 9]]
    assert [each["start"] for each in listed["suggestions"]] == [10]


def test_a_name_judged_not_to_be_data_is_no_longer_suggested(project, expert):
    (row,) = import_suggested(project, "Press [buttons].")
    expert.ok(
        "post",
        "review/verdicts",
        items=item_ids(project, "buttons"),
        verdict="rejected",
        reason="not-data",
    )
    assert expert.ok("get", f"requirements/{row.pk}/annotation")["suggestions"] == []


def test_the_history_says_who_changed_what(project, expert, colleague, manager):
    (row,) = import_rows(project, {"id": "R1", "text": "fuel pump stops"})
    save(expert, row, "fuel [pump] stops")
    save(colleague, row, "[fuel pump] stops")
    latest = manager.ok("get", "history")[0]
    assert [latest[name] for name in ("by", "subject", "before", "after")] == [
        "colleague",
        "R1",
        ["pump"],
        ["fuel pump"],
    ]


def test_queries_do_not_grow_with_rows_or_spans(project, expert):
    def queries(row, line):
        with CaptureQueriesContext(connection) as captured:
            save(expert, row, line, done=False)
            expert.ok("get", "requirements")
            expert.ok("get", "progress")
        return len(captured)

    (row,) = import_rows(project, "a")
    few = queries(row, "[a]")
    long_row, *_ = import_rows(project, "b " * 200, *(f"row {number}" for number in range(300)))
    assert queries(long_row, "[b] " * 200) == few
