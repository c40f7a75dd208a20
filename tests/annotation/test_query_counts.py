"""No page and no GET route asks the database more often because it has more to show."""

from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.projects.team import grant_roles
from tests.annotation.cast import (
    Api,
    import_rows,
    import_suggested,
    make_project,
    new_version,
    save,
    suggest,
    verdict,
    work,
)
from tests.annotation.counts.story import reviewed, sign
from tests.annotation.permissions.test_routes import ROUTES, attempt, world_for


def grow(cast, batch, size):
    """Adds some of everything that a page lists."""
    expert, developer = Api(cast.expert, cast.project), Api(cast.developer, cast.project)
    for number in range(size):
        name = f"{batch} {'xyzuvw'[number]} ledger"
        rows = import_suggested(
            cast.project,
            f"Clerks add a [{name}].",
            f"Clerks view the [{name}] and its [{name} tag].",
        )
        save(expert, rows[0], f"Clerks add a [{name}].")
        developer.ok("post", "list", text=f"{name} ILF\nAdd {name} EI", requirement=rows[0].pk)
        developer.ok("post", "list/hand-in")
        developer.ok(
            "post", "decisions", items=[cast.project.names.get(text=name).pk], decision="accepted"
        )
        verdict(expert, f"{name} tag", "merged", name=name)
        expert.ok("post", "comments", requirement=rows[0].pk, text="Why?")
        expert.ok("post", "dictionary", text=name)
        expert.ok("post", "/tokens", name=name)
        other = reviewed(Api(cast.expert, make_project(cast.expert, name)), "Clerks add [orders].")
        sign(other) if number % 2 else other.ok("post", "review/closure")
    work()


def queries_by_route(user, world):
    counts = {}
    for route in (route for route in ROUTES if route.method == "get"):
        with CaptureQueriesContext(connection) as queries:
            attempt(user, route, world)
        counts[route.name] = len(queries)
    return counts


def test_no_route_makes_more_queries_for_more_rows(cast, monkeypatch):
    # A page asks for workers once a job has waited a while, which depends on the machine's speed.
    monkeypatch.setattr("annotation.jobs.queries.WAIT_BEFORE_WARNING", timedelta(days=1))
    user = cast.expert
    world = world_for(cast, user)
    grant_roles(project=cast.project, user=user, roles=["developer", "manager"], by=user)
    user.is_admin = user.is_lead = user.is_portfolio = True
    user.save()
    grow(cast, "first", 2)
    few = queries_by_route(user, world)
    grow(cast, "second", 4)
    many = queries_by_route(user, world)
    assert {name: (few[name], many[name]) for name in few if many[name] > few[name]} == {}


def test_suggestions_for_reworded_rows_are_stored_with_no_query_for_each(
    cast, project, django_assert_max_num_queries
):
    import_suggested(project, *(f"Clerks add [order] {number}." for number in range(60)))
    new_version(cast, *(f"Clerks must add order {number}." for number in range(60)))
    assert project.requirements.current().exclude(previous=None).count() == 60
    with django_assert_max_num_queries(60):
        suggest(
            project, *(f"Clerks must add [order] {number}." for number in range(60)), drafts=False
        )


def test_what_an_expert_does_all_day_takes_this_many_queries(
    project, expert, django_assert_max_num_queries
):
    rows = import_rows(project, *(f"Clerks add order {number}." for number in range(30)))
    with django_assert_max_num_queries(14):
        expert.ok("post", "next", skip=[rows[0].pk])
    with django_assert_max_num_queries(18):
        expert.ok("put", f"requirements/{rows[1].pk}/annotation", revision=0, spans=[[11, 16]])
    with django_assert_max_num_queries(8):
        expert.client.get(f"/projects/{project.pk}/requirements/results/?q=order")
    with django_assert_max_num_queries(8):
        expert.client.get(f"/projects/{project.pk}/progress/")
