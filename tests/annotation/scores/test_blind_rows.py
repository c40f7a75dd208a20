"""An expert must not learn what the model suggests in a row that is labelled blind."""

import pytest

from annotation.projects.models import Project
from tests.annotation.cast import import_suggested, verdict
from tests.annotation.counts.story import by_name


@pytest.fixture
def rows(project, expert):
    """Both suggest "order" and "clerk". The second is labelled blind."""
    open_row, blind_row = import_suggested(
        project, "A [clerk] can add an [order].", "A [clerk] can view an [order] or a [refund]."
    )
    verdict(expert, "order", "confirmed")
    verdict(expert, "refund", "confirmed")
    verdict(expert, "clerk", "rejected", reason="not-data")
    Project.objects.update(double_share=50)
    project.requirements.filter(pk=blind_row.pk).update(is_double=True)
    return [open_row.pk, blind_row.pk]


def test_the_glossary_leaves_it_out(rows, expert, manager):
    def passages(api):
        return {term["name"]: len(term["passages"]) for term in api.ok("get", "glossary")}

    assert passages(manager) == {"order": 2, "refund": 1}
    assert passages(expert) == {"order": 1}


def test_the_misses_leave_it_out(rows, expert, manager):
    def requirements(api):
        return [miss["requirement"] for miss in api.ok("get", "scores/misses", basis="rows")]

    assert requirements(manager) == rows
    assert requirements(expert) == rows[:1]


def test_the_functions_of_the_count_leave_it_out(rows, expert, manager):
    assert by_name(manager)["order"]["requirements"] == rows
    assert by_name(expert)["order"]["requirements"] == rows[:1]
