"""What an expert says in one row counts in the project's others at once, with no job."""

import pytest

from annotation.labelling.models import StoredPrecedent
from annotation.labelling.precedents import latest_precedents
from annotation.training.models import Suggestions
from extraction.precedents import LATEST
from tests.annotation.cast import Api, import_rows, import_suggested, labelled, new_version, save

MISSED = ("Clerks edit the metadata.", "Users export the metadata.")
LABELLED = "Clerks edit the [metadata]."


def names(row):
    return [row["text"][each["start"] : each["end"]] for each in row["suggestions"]]


def shown(api, row):
    return names(api.ok("get", f"requirements/{row.pk}/annotation"))


def test_a_label_reaches_the_next_row_and_undo_takes_it_back(project, expert):
    first, second = import_suggested(project, *MISSED)
    stored = list(Suggestions.objects.values())
    save(expert, first, LABELLED, done=False)
    assert names(expert.ok("post", "next", skip=[first.pk])) == ["metadata"]
    assert list(map(names, expert.ok("get", "requirements"))) == [[], ["metadata"]]
    # Scores and the review go by these.
    assert list(Suggestions.objects.values()) == stored
    save(expert, first, MISSED[0], done=False)
    assert shown(expert, second) == []
    assert not StoredPrecedent.objects.exists()


def test_a_resized_span_and_a_rejection_reach_other_rows(project, expert):
    first, second = import_suggested(
        project, "修改[房间信息]和[菜单]。", "删除[房间信息]后返回[菜单]"
    )
    save(expert, first, "修改[房间]信息和菜单。", dismissed=[[2, 6], [7, 9]], done=False)
    assert shown(expert, second) == ["房间"]
    assert shown(expert, first) == ["房间信息", "菜单"]


def test_it_stays_within_the_project_even_one_that_does_not_train(cast, expert):
    expert.ok("patch", "", trains=False)
    first, second = import_suggested(cast.project, *MISSED)
    elsewhere = import_suggested(cast.other_project, *MISSED)[1]
    save(expert, first, LABELLED)
    assert shown(expert, second) == ["metadata"]
    assert shown(Api(cast.outsider, cast.other_project), elsewhere) == []


def test_blind_rows_neither_give_nor_take_until_two_agree(cast, expert):
    rows = import_suggested(cast.project, *MISSED, "Guests view the metadata.")
    cast.project.requirements.exclude(pk=rows[1].pk).update(is_double=True)
    save(expert, rows[0], LABELLED)
    assert shown(expert, rows[1]) == []
    save(Api(cast.colleague, cast.project), rows[0], LABELLED)
    assert shown(expert, rows[1]) == ["metadata"]
    assert shown(expert, rows[2]) == []


@pytest.mark.parametrize("stays", [True, False])
def test_imported_labels_count_while_their_row_is_in_the_document(cast, expert, stays):
    rows = import_rows(cast.project, labelled(LABELLED), MISSED[1])
    assert shown(expert, rows[1]) == ["metadata"]
    new_version(cast, *[labelled(LABELLED)] * stays, MISSED[1], "Ships dock.")
    assert shown(expert, rows[1]) == ["metadata"] * stays


def test_only_the_latest_precedents_of_a_name_are_read(project, expert):
    lines = [f"Desk {number} edits the [metadata]." for number in range(LATEST + 5)]
    *_, last = import_rows(project, *map(labelled, lines), "Nobody edits the metadata.")
    save(expert, last, "Nobody edits the [metadata].")
    row_ids = [row_id for row_id, _ in latest_precedents(project, ["metadata"])["metadata"]]
    assert len(row_ids) == LATEST
    assert last.pk in row_ids
