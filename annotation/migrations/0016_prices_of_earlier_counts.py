"""Counts that were priced by default keep their prices, and signed ones keep their names."""

from fractions import Fraction
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

PRICED_RULES = ("cn-estimated@1", "nesma-indicative@1")
BEIJING_RATE = 32198
# A factor that is left out has the value that was the default, which is the preset's.
UNNAMED = {"format": 2}
BEIJING = {**UNNAMED, "profile": "Beijing, CSBMK benchmark", "date": "2025-10", "currency": "CNY"}


def is_at_beijings_rate(factors: dict[str, Any]) -> bool:
    return Fraction(factors.get("monthly_rate", BEIJING_RATE)) == BEIJING_RATE


def keep_prices(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    CountTerms = apps.get_model("annotation", "CountTerms")
    Project = apps.get_model("annotation", "Project")
    Count = apps.get_model("annotation", "Count")
    Function = apps.get_model("annotation", "Function")
    for terms in CountTerms.objects.filter(rules__in=PRICED_RULES):
        terms.profile = BEIJING if is_at_beijings_rate(terms.cost) else UNNAMED
        terms.save(update_fields=["profile"])
    # A count that is under way has shown a price. Others follow their application's signed counts.
    worked_on = Function.objects.exclude(verdict="", decision="", proposed={}).values("project")
    signed_applications = Count.objects.values("project__application")
    without_terms = Project._base_manager.filter(count_terms=None, pk__in=worked_on)
    under_way = without_terms.exclude(application__in=signed_applications)
    CountTerms.objects.bulk_create(
        CountTerms(project_id=pk, profile=BEIJING) for pk in under_way.values_list("pk", flat=True)
    )


def keep_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    counts = apps.get_model("annotation", "Count").objects
    columns = ("pk", "project__name", "project__application__name", "figures", "content__cost")
    for pk, project, application, figures, cost in list(counts.values_list(*columns)):
        if cost and is_at_beijings_rate(cost):
            figures["currency"] = BEIJING["currency"]
        record = {"format": 2, "project": project, "application": application}
        counts.filter(pk=pk).update(record=record, figures=figures)


class Migration(migrations.Migration):
    dependencies = [("annotation", "0015_prices_and_records")]

    operations = [migrations.RunPython(keep_prices), migrations.RunPython(keep_names)]
