from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps

from annotation.counts.models import CountTerms
from annotation.counts.unsigned import UnsignedCount
from counting.prices import money
from tests.annotation.cast import Api
from tests.annotation.counts.story import LENDING, follow_up, reviewed, shown, sign

FRAME = {"name": "Frame contract", "date": "2026-03-01", "currency": "EUR", "point_price": "400"}


@pytest.fixture
def lead(cast):
    return Api(cast.lead)


def cost(api):
    return api.ok("get", "count")["totals"]["cost"]


def test_a_first_count_has_no_price(expert):
    reviewed(expert, *LENDING)
    assert (cost(expert), expert.ok("get", "count")["prices"]) == (None, None)
    assert "CNY" not in shown(expert, "count/")
    assert sign(expert)["cost"] is None
    assert "CNY" not in shown(expert, "counts/1/")


@pytest.mark.parametrize(("rules", "size"), [("cn-estimated@1", 25), ("ifpug-4.3.1@1", 20)])
def test_a_profile_prices_any_rule_set(expert, lead, rules, size):
    profile = lead.ok("post", "/prices", **FRAME)
    reviewed(expert, *LENDING).ok("patch", "count", rules=rules, prices=profile["id"])
    signed = sign(expert)
    assert (signed["cost"], signed["currency"]) == (400 * size, "EUR")
    assert "Frame contract (2026-03-01)" in shown(expert, "counts/1/")


def test_a_count_keeps_what_it_chose_when_the_profile_changes_or_goes(cast, expert, lead):
    key = lead.ok("post", "/prices", **FRAME)["id"]
    reviewed(expert, *LENDING).ok("patch", "count", prices=key, other_costs=50)
    lead.ok("patch", f"/prices/{key}", point_price="1")
    assert "more than 0" in expert.refused("patch", "count", point_price=0)
    assert cost(expert) == 10_050
    assert "As this project has them" in shown(expert, "count/terms/")
    lead.ok("delete", f"/prices/{key}")
    assert "no such price profile" in expert.refused("patch", "count", 409, prices=key)
    assert sign(expert)["cost"] == 10_050
    assert cost(follow_up(cast, "A clerk can add a [guarantee].")) == 14 * 400


def test_the_preset_is_named_and_so_is_a_figure_of_the_projects_own(expert):
    reviewed(expert, *LENDING).ok("patch", "count", prices="beijing")
    assert cost(expert) == pytest.approx(25 * 1.39 * 6.72 / 174 * 32198, abs=0.01)
    expert.ok("patch", "count", stage="1.21")
    report = shown(expert, "count/report/")
    assert "Beijing, CSBMK benchmark (2025-10)" in report
    assert report.count("Set for this project") == 1
    expert.ok("patch", "count", prices="")
    assert cost(expert) is None


def test_factors_with_no_profile_owe_nothing_to_the_preset(expert):
    reviewed(expert, *LENDING)
    assert "monthly_rate" in expert.refused("patch", "count", stage="1.21")
    assert cost(expert) is None
    expert.ok("patch", "count", monthly_rate="8700", productivity="10")
    assert cost(expert) == 25 * 10 / 174 * 8700
    assert "Beijing" not in shown(expert, "count/report/")


def test_a_profile_by_effort_owes_nothing_to_the_preset(expert, lead):
    named = {"name": "Own team", "date": "2026-03-01", "currency": "GBP"}
    assert "hours per point" in lead.refused("post", "/prices", **named, monthly_rate="8700")
    profile = lead.ok("post", "/prices", **named, monthly_rate="8700", productivity="10")
    reviewed(expert, *LENDING).ok("patch", "count", prices=profile["id"])
    assert cost(expert) == 25 * 10 / 174 * 8700
    assert "already" in lead.refused("post", "/prices", **named, point_price="1")
    assert "not a number" in lead.refused("patch", f"/prices/{profile['id']}", stage="high")


def model_by_its_name_in_0_3(app, name):
    return apps.get_model(app, "SignedCount" if name == "Count" else name)


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        (None, "CNY 43,211.94"),
        ({"cost": {"stage": "1", "monthly_rate": "32198"}}, "CNY 31,087.72"),
        ({"cost": {"stage": "1", "productivity": "174", "monthly_rate": "10"}}, "250.00"),
        ({"rules": "sfp@1", "cost": {"stage": "1"}}, None),
    ],
)
def test_an_upgrade_keeps_the_price_that_a_draft_had(project, expert, terms, expected):
    reviewed(expert, *LENDING)
    if terms:
        CountTerms.objects.create(project=project, **terms)
    migration = import_module("annotation.migrations.0016_prices_of_earlier_counts")
    migration.keep_prices(SimpleNamespace(get_model=model_by_its_name_in_0_3), None)
    draft = UnsignedCount(project)
    estimate = draft.totals.estimate
    assert (estimate and money(estimate.likely.cost, draft.count.cost)) == expected
