"""A prepared query gives what the same queryset would, on either database."""

import pytest

from annotation.documents.models import Requirement
from annotation.prepared import Given, GivenIds, GivenTexts, PreparedQuery
from tests.annotation.cast import import_rows

ROWS = Requirement.objects.all()


@pytest.fixture
def rows(project):
    return import_rows(project, "Up 99% of the time.", "It's %s.", "Clerks add orders.")


@pytest.mark.parametrize("count", [0, 1, 3])
def test_lists_of_any_length_match_and_exclude(rows, count):
    ids = [row.pk for row in rows[:count]]
    texts = [row.text for row in rows[:count]]
    assert PreparedQuery(ROWS.filter(pk__in=GivenIds("ids"))).all(ids=ids) == rows[:count]
    assert PreparedQuery(ROWS.exclude(pk__in=GivenIds("ids"))).all(ids=ids) == rows[count:]
    assert PreparedQuery(ROWS.filter(text__in=GivenTexts("of"))).all(of=texts) == rows[:count]


def test_each_run_has_its_own_values_beside_the_fixed_ones(rows):
    query = PreparedQuery(
        ROWS.filter(text__contains="%", pk__gte=Given("first")).values_list("text", "is_current")
    )
    assert query.all(first=rows[0].pk) == [(rows[0].text, True), (rows[1].text, True)]
    assert query.first(first=rows[1].pk) == (rows[1].text, True)
    assert query.first(first=rows[2].pk) is None


def test_an_id_too_large_for_the_database_is_not_found(rows, expert):
    assert PreparedQuery(ROWS.filter(pk=Given("id"))).all(id=10**30) == []
    assert expert.client.get(f"/projects/{10**30}/").status_code == 404
