"""Messages give the true cause, and an action that changes nothing says so."""

import pytest
from rest_framework.test import APIClient

from annotation.accounts.events import Event
from tests.annotation.cast import Api, import_suggested


def is_unchanged(response):
    assert response.status_code < 300, response.content
    return response.get("Dex-Changed") == "false"


def test_a_repeated_action_says_that_it_changed_nothing_and_leaves_no_history(
    project, expert, developer
):
    import_suggested(project, "Clerks void [invoices].")
    actions = [
        (expert, "patch", "", {"name": "Renamed"}),
        (expert, "patch", "count", {"purpose": "A bid"}),
        (expert, "post", "members", {"username": "manager", "roles": ["developer"], "add": True}),
        (expert, "post", "items", {"name": "invoices"}),
        (developer, "post", "list", {"text": "ledger"}),
    ]
    for api, method, path, body in actions:
        assert not is_unchanged(api.request(method, path, **body)), path
        events = Event.objects.count()
        assert is_unchanged(api.request(method, path, **body)), path
        assert Event.objects.count() == events


def test_adding_a_member_again_keeps_the_roles_that_they_have(expert):
    expert.ok("post", "members", username="colleague", roles=["developer"], add=True)
    roles = {member["username"]: member["roles"] for member in expert.ok("get", "members")}
    assert roles["colleague"] == ["developer", "expert"]


def test_a_clash_shows_nothing_to_someone_who_may_not_write(project, expert, developer):
    read = expert.ok("get", "count")["revision"]
    expert.ok("patch", "count", scope="A secret")
    refusal = developer.request("patch", "count", scope="Mine", revision=read)
    assert refusal.status_code == 403
    assert b"secret" not in refusal.content


@pytest.mark.parametrize(
    ("language", "cause"), [("en", "Use 200 characters at most."), ("zh-hans", "最多 200 个字符。")]
)
def test_a_search_that_is_too_long_says_so(project, expert, language, cause):
    query = {"q": "x" * 201}
    headers = {"Accept-Language": language}
    route = expert.client.get(f"/api/projects/{project.pk}/requirements", query, headers=headers)
    assert route.json()["error"]["invalid"] == {"q": [cause]}
    address = f"/projects/{project.pk}/requirements/"
    assert cause in expert.client.get(address, query, headers=headers).text
    part = expert.client.get(address, query, headers=headers | {"HX-Request": "true"})
    assert cause in part.json()["error"]["message"]


def test_no_refusal_is_in_the_frameworks_words(cast, expert):
    strict = APIClient(enforce_csrf_checks=True)
    strict.force_login(cast.expert)
    client = expert.client
    causes = [
        (Api(None).client.get("/api/me"), "not signed in"),
        (strict.post("/api/projects", {"name": "New"}), "your current session"),
        (strict.post("/sign-out/"), "your current session"),
        (client.post("/api/projects", "{", content_type="application/json"), "not valid JSON"),
        (client.post("/api/projects", "x", content_type="text/plain"), "as JSON or as form data"),
        (client.delete("/api/me"), "does not take that HTTP method"),
        (client.post("/api/projects", {}, "json"), "Give a value."),
        (client.post("/api/projects", [], "json"), "Give an object"),
        (expert.request("patch", "", double_share=101), "The highest value is 100."),
        (expert.request("patch", "", revision="7"), "Give the revision as it was read."),
        (expert.request("post", "review/verdicts", items=["x"], verdict=""), "a whole number"),
    ]
    for response, cause in causes:
        assert 400 <= response.status_code < 500
        assert cause in response.text
