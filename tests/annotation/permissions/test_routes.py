"""Every route in the URL table, as every kind of person.

Modules named routes_* say who may use which.
"""

import json
import re
from importlib import import_module
from pathlib import Path

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from tests.annotation.cast import Api
from tests.annotation.permissions.table import ANYONE, MEMBERS

TABLES = [
    import_module(f"tests.annotation.permissions.{path.stem}")
    for path in sorted(Path(__file__).parent.glob("routes_*.py"))
]
ROUTES = [route for table in TABLES for route in table.ROUTES]
METHODS = ["get", "post", "put", "patch", "delete"]


def patterns(resolver, namespace=""):
    for each in resolver.url_patterns:
        if isinstance(each, URLResolver):
            yield from patterns(each, f"{each.namespace}:" if each.namespace else namespace)
        else:
            yield namespace + each.name, each


PATTERNS = dict(patterns(get_resolver()))


def world_for(cast, user):
    world = {}
    for table in TABLES:
        world |= table.build(cast, user)
    return world


def attempt(user, route, world):
    url = reverse(
        route.name, kwargs={name: world[name] for name in PATTERNS[route.name].pattern.converters}
    )
    values = json.loads(
        re.sub(r'"{(\w+)}"', lambda name: json.dumps(world[name[1]]), json.dumps(route.values))
    )
    with transaction.atomic():
        client = Api(user).client
        response = (
            client.get(url, values)
            if route.method == "get"
            else getattr(client, route.method)(url, values, "json")
        )
        content = b"".join(response.streaming_content) if response.streaming else response.content
        transaction.set_rollback(True)
    return response, content


def test_no_route_is_left_out():
    assert {route.name for route in ROUTES} == set(PATTERNS)
    in_api = {
        (method, name)
        for name, pattern in PATTERNS.items()
        for method in METHODS
        if name.startswith("api:") and hasattr(pattern.callback.view_class, method)
    }
    assert {
        (route.method, route.name) for route in ROUTES if route.name.startswith("api:")
    } == in_api


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_each_person_gets_exactly_their_routes(cast, who):
    user = getattr(cast, who, None)
    world, wrong = world_for(cast, user), []
    for route in ROUTES:
        response, content = attempt(user, route, world)
        status = response.status_code
        is_turned_away = status in (401, 403, 404) or "?next=" in response.get("Location", "")
        if is_turned_away == (who in route.allowed):
            wrong.append(f"{route.method} {route.name}: {status}")
        if who not in MEMBERS and b"classified" in content:
            wrong.append(f"{route.method} {route.name} shows the project's text")
        if (
            who == "outsider"
            and "project_id" in PATTERNS[route.name].pattern.converters
            and status != 404
        ):
            wrong.append(f"{route.method} {route.name} admits that the project exists")
        if route.name.startswith("api:") and status >= 400:
            assert set(response.json()["error"]) == {"code", "message", "invalid"}
    assert wrong == []


def test_another_projects_rows_cannot_be_reached_through_ones_own(cast):
    world = world_for(cast, cast.outsider) | {"project_id": cast.other_project.pk}
    for role in ("developer", "manager"):
        cast.other_project.memberships.create(user=cast.outsider, role=role)
    for route in ROUTES:
        parts = set(PATTERNS[route.name].pattern.converters)
        response, content = attempt(cast.outsider, route, world)
        assert b"classified" not in content, route
        if parts > {"project_id"} or '_id}"' in json.dumps(route.values):
            assert response.status_code == 404, route
