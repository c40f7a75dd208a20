import pytest


def test_no_two_applications_share_a_name(cast, expert, lead):
    second = expert.ok("post", "/projects", name="lending")["application"]
    assert second["name"] == "lending (2)"
    assert "Another application" in lead.refused(
        "put", f"/applications/{second['id']}", name="LENDING"
    )
    assert (
        lead.ok("put", f"/applications/{second['id']}", name="Lending (2)")["name"] == "Lending (2)"
    )


def test_a_new_project_starts_only_with_a_guide_that_its_maker_can_read(cast, expert, lead):
    expert.ok("put", "guide", guide="Ours alone")

    def guide_of_new_project(api):
        made = api.ok("post", "/projects", name="Next", application="Lending")
        return api.ok("get", f"/projects/{made['id']}/guide")["guide"]

    assert guide_of_new_project(lead) == ""
    assert guide_of_new_project(expert) == "Ours alone"


@pytest.mark.parametrize("application", ["", "lending"])
def test_an_expert_makes_an_applications_only_project_again(project, expert, application):
    expert.ok("delete", "")
    assert "New project" in expert.client.get("/").text
    again = expert.ok("post", "/projects", name="Lending", application=application)
    assert again["application"] == {"id": project.application_id, "name": "Lending"}


def test_a_deleted_project_opens_its_application_to_nobody_else(expert, outsider, manager, lead):
    expert.ok("delete", "")
    new = {"name": "Next", "application": "Lending"}
    assert "not one of its experts" in outsider.refused("post", "/projects", **new)
    manager.refused("post", "/projects", 403, **new)
    lead.ok("post", "/projects", **new)
    assert "not one of its experts" in expert.refused("post", "/projects", **new)


def test_a_project_can_move_back_to_the_application_that_it_left_empty(project, expert):
    expert.ok("put", "application", name="Credit")
    moved = expert.ok("put", "application", name="Lending")
    assert moved["application"]["id"] == project.application_id
