from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotation.labelling.models import Hold
from annotation.training.retraining import rows_to_learn
from tests.annotation.cast import bracketed, import_rows, import_suggested, save


def take_all(api, **options):
    taken = []
    while row := api.ok("post", "next", skip=taken, **options):
        taken.append(row["id"])
    return taken


@pytest.fixture
def rows(project):
    return import_rows(project, *(f"Clerks void bill {number}." for number in range(10)))


def test_two_people_are_handed_different_rows(rows, expert, colleague):
    mine = expert.ok("post", "next")["id"]
    assert mine not in take_all(colleague)
    assert take_all(expert) == [mine]


def test_a_row_that_was_left_alone_comes_free(rows, expert, colleague):
    take_all(expert)
    Hold.objects.update(until=timezone.now() - timedelta(seconds=1))
    assert len(take_all(colleague)) == 10


def test_viewing_writes_nothing(rows, project, expert):
    with CaptureQueriesContext(connection) as captured:
        expert.client.get(f"/projects/{project.pk}/label/")
        expert.ok("get", f"requirements/{rows[0].pk}/annotation")
        expert.ok("get", "following")
    assert {query["sql"].split()[0] for query in captured} == {"SELECT"}


def test_the_most_useful_row_comes_first_unless_reading_order_is_asked_for(
    rows, project, expert, colleague
):
    project.requirements.filter(pk=rows[7].pk).update(priority=5)
    assert colleague.ok("post", "next", order="document")["id"] == rows[0].pk
    assert expert.ok("post", "next")["id"] == rows[7].pk


def test_shared_out_rows_go_to_their_expert_alone(rows, expert, colleague, manager):
    manager.ok("post", "assignments", experts=["colleague", "expert"])
    assert take_all(expert) == [row.pk for row in rows[5:]]
    assert [person["assigned"] for person in manager.ok("get", "assignments")] == [5, 5]
    assert len(manager.ok("get", "requirements", person="colleague")) == 5
    expert.ok("post", "members", username="colleague", roles=[])
    assert len(take_all(expert)) == 10
    assert "experts" in manager.refused("post", "assignments", experts=["developer"])


def test_only_another_share_out_makes_a_share_out_stale(rows, expert, manager):
    manager.ok("post", "assignments", experts=["expert"])
    revision = manager.ok("get", "assignments")[0]["revision"]
    assert manager.request("post", "assignments", experts=["expert"])["Dex-Changed"] == "false"
    save(expert, rows[-1], rows[-1].text)
    manager.ok("post", "assignments", experts=["colleague"], revision=revision)
    refusal = expert.request("post", "assignments", experts=[], revision=revision)
    (clash,) = refusal.json()["error"]["clashes"]
    assert (clash["saved"], clash["yours"]) == ("colleague 9", "Nobody")


def test_the_chosen_share_is_handed_to_two(rows, expert, colleague):
    expert.ok("patch", "", double_share=30)
    assert len(set(take_all(expert)) & set(take_all(colleague))) == 3


@pytest.fixture
def double(project, expert):
    expert.ok("patch", "", double_share=100)
    return import_suggested(project, "Void [sales bills] now", "File [memos]")


def test_the_second_expert_sees_nothing_of_the_first(double, expert, colleague):
    save(expert, double[0], "Void sales [bills] now")
    seen = colleague.ok("get", f"requirements/{double[0].pk}/annotation")
    assert (seen["blind"], seen["spans"], seen["suggestions"], seen["opinions"]) == (
        True,
        [],
        [],
        [],
    )
    assert colleague.ok("get", "history")[0]["after"] == []
    assert take_all(expert) == [double[1].pk]
    assert double[0].pk in take_all(colleague)


def test_only_settled_labels_train(double, expert, colleague, manager):
    for api, line in ((expert, "Void [sales bills] now"), (colleague, "Void sales [bills] now")):
        save(api, double[0], line)
        save(api, double[1], "File [memos]")
    assert [record.names for record in rows_to_learn("en", "done")[0]] == [["memos"]]
    assert manager.ok("get", "progress")["disputed"] == 1

    # Six tokens: two in a span for both, one for one expert, three for neither.
    (pair,) = manager.ok("get", "agreement")
    assert (pair["rows"], pair["f1"], pair["kappa"]) == (2, 0.5, pytest.approx(2 / 3))

    expert.ok("post", f"requirements/{double[0].pk}/settlement", opinion_of="colleague")
    assert bracketed(double[0]) == "Void sales [bills] now"
    assert len(rows_to_learn("en", "done")[0]) == 2
