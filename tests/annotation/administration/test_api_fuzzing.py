"""Requests that schemathesis makes up from the API's schema, valid and not, never meet a 5xx."""

import pytest
import schemathesis
from django.core import signals
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from annotation.accounts.models import User
from annotation.accounts.services import create_token
from dexweb.wsgi import application
from tests.annotation.permissions.test_routes import world_for

QUICK = settings(
    max_examples=6,
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


@pytest.fixture
def one_connection():
    """The test's transaction has to outlive each request, as with Django's own client."""
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def test_no_made_up_request_gets_a_server_error(cast, one_connection, caplog):
    world = world_for(cast, cast.expert)
    User.objects.filter(pk=cast.expert.pk).update(is_admin=True, is_lead=True, is_portfolio=True)
    for role in ("developer", "manager"):
        cast.project.memberships.create(user=cast.expert, role=role)
    headers = {"Authorization": f"Bearer {create_token(user=cast.expert, name='fuzzing').secret}"}
    statuses = []

    def try_out(operation):
        # Ids that exist, or nearly every request would end at a 404.
        known = {parameter.name: world[parameter.name] for parameter in operation.path_parameters}
        cases = st.one_of(
            operation.as_strategy(mode, path_parameters=known) for mode in modes_of(operation)
        )

        @QUICK
        @given(cases)
        def send(case):
            with transaction.atomic():
                statuses.append(case.call(headers=headers).status_code)
                transaction.set_rollback(True)
            assert statuses[-1] < 500, caplog.text

        send()

    for operation in schemathesis.openapi.from_wsgi(
        "/api/schema", application
    ).get_all_operations():
        try_out(operation.ok())
    assert sum(status < 300 for status in statuses) > len(statuses) / 4


def modes_of(operation):
    return list(GenerationMode) if operation.body or operation.query else [GenerationMode.POSITIVE]
