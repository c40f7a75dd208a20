import json
import logging

import pytest
from django.test import Client

from dexweb.logs import JsonFormatter

TEXT = "classified"


@pytest.fixture
def lines(caplog):
    caplog.set_level(logging.INFO, "dexweb")
    return lambda: [json.loads(JsonFormatter().format(record)) for record in caplog.records]


def test_a_request_is_logged_by_its_route_and_ids(cast, project, expert, lines):
    expert.ok("get", "requirements", q=TEXT)
    wanted = {
        "route": "api:requirements",
        "status": 200,
        "project_id": project.pk,
        "user_id": cast.expert.pk,
    }
    assert lines()[-1].items() >= wanted.items()
    assert TEXT not in str(lines())


def test_a_crash_shows_where_and_not_what(db, lines, monkeypatch):
    def crash(secret):
        try:
            {}[secret]
        except KeyError as error:
            raise ValueError(secret) from error

    monkeypatch.setattr("annotation.projects.invitations.views.find_invitation", crash)
    assert Client(raise_request_exception=False).get(f"/join/{TEXT}/?q={TEXT}").status_code == 500
    (trace,) = (line["traceback"] for line in lines() if "traceback" in line)
    assert all(part in trace for part in ("KeyError", "ValueError", "in crash"))
    assert TEXT not in str(lines())


def test_what_libraries_quote_is_left_out(db, lines):
    assert Client(enforce_csrf_checks=True).post(f"/join/{TEXT}/").status_code == 403
    logging.getLogger("celery.worker").warning(f"Cannot read {TEXT}")
    assert {"django.security.csrf", "celery.worker"} <= {line["logger"] for line in lines()}
    assert TEXT not in str(lines())
