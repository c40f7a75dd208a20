"""Whose verdicts a project's draft learns from."""

from annotation.counts.lessons import lessons_for
from tests.annotation.cast import make_project
from tests.annotation.functions.shop import open_shop


def taught(project):
    return {
        each.name: (each.is_right, {*each.names, *each.subgroups}) for each in lessons_for(project)
    }


def test_they_reach_the_application_unless_the_project_opts_out(cast, expert, project):
    shop = open_shop(expert)
    shop.merge("client", "customer")
    shop.merge("order line", "order", relation="subgroup")
    shop.reject("credit rating", reason="out-of-scope")
    shop.reject("sales report", reason="not-data")
    sibling = make_project(cast.expert, "Phase two", application="Lending")
    assert taught(sibling) == {
        "customer": (True, {"customers", "client"}),
        "order": (True, {"order line"}),
        "sales report": (False, set()),
    }
    assert taught(cast.other_project) == {}
    expert.ok("patch", "", trains=False)
    assert taught(sibling) == {}
    assert len(taught(project)) == 3
