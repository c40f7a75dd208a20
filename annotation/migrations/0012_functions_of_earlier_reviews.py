"""Stores each project's worksheet as its functions, and each application's baseline as layers.

`release_0_2` has the rules by which they were worked out. Stems only propose new links, so they
are left empty here and `annotation.administration.upgrading` fills them in by the live rules.
"""

from dataclasses import replace

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from .release_0_2.history import History, Layer
from .release_0_2.reading import OldProject
from .release_0_2.rows import Row, partners
from .release_0_2.storing import BaselineIds, Storing, module_text
from .release_0_2.tables import Record, Tables, Values
from .release_0_2.words import name_key
from .release_0_2.worksheet import Worksheet

ENTRY_COLUMNS = (
    *("layer_id", "function_id", "source_id", "is_new", "is_gone"),
    *("name", "kind", "module", "complexity", "dets", "refs", "owner"),
)
NAME_COLUMNS = ("layer_id", "function_id", "text", "key", "stem")


def upgrade(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    tables = Tables(apps, schema_editor.connection)
    for application in tables.Application.order_by("pk"):
        upgrade_application(tables, application)
    # No draft may change an old project until its expert asks for one.
    tables.Project.filter(imports__isnull=False).update(draft_state="on-request")
    tables.Job.filter(kind__in=["early", "usage"]).delete()


def upgrade_application(tables: Tables, application: Record) -> None:
    sheets = tables.BaselineSheet.filter(application=application).order_by("revision")
    history = History(sheets, tables.Count.filter(project__application=application))
    links = range(1, next(history.links))
    functions = [tables.BaselineFunction.model(application=application) for _link in links]
    tables.BaselineFunction.bulk_create(functions, batch_size=1000)
    ids: BaselineIds = {link: function.pk for link, function in zip(links, functions, strict=True)}

    # The rows that each project counted. A sheet's layer has no project.
    counted: dict[int | None, list[Row]] = {None: []}
    for project in tables.Project.filter(application=application).order_by("pk"):
        sheet = Worksheet(OldProject(tables, project), history.baseline_for(project.pk))
        storing = Storing(tables, sheet, ids, is_signed=project.pk in history.found)
        storing.store()
        # Here `link` carries the id of the project's own function through the pairing.
        counted[project.pk] = [
            replace(line.proposed, link=storing.functions[line].pk, **line.edits)
            for line in (*sheet.files, *sheet.transactions)
            if line.is_counted
        ]
    for layer in history.layers:
        store_layer(tables, application, layer, ids, counted[layer.project_id])


def store_layer(
    tables: Tables, application: Record, layer: Layer, ids: BaselineIds, counted: list[Row]
) -> None:
    stored = tables.BaselineLayer.create(
        application=application,
        project_id=layer.project_id,
        place=layer.place,
        revision=layer.revision,
    )
    # No entry of a sheet was signed, and every entry of a count was.
    signed = [entry.signed for entry in layer.entries if entry.signed]
    sources = partners(signed, counted) if signed else [None] * len(layer.entries)
    entries = []
    names: dict[Values, None] = {}
    for entry, source in zip(layer.entries, sources, strict=True):
        row = entry.function
        function = (stored.pk, ids[row.link])
        names.update(dict.fromkeys((*function, name, name_key(name), "") for name in row.names))
        if not entry.is_mention:
            marks = (source.link if source else None, entry.is_new, entry.is_gone)
            sizes = (row.complexity or "", row.dets, row.refs)
            words = (row.name, row.kind, module_text(row.modules))
            entries.append((*function, *marks, *words, *sizes, row.owner))
    tables.insert(tables.BaselineEntry, ENTRY_COLUMNS, entries)
    tables.insert(tables.BaselineName, NAME_COLUMNS, list(names))


class Migration(migrations.Migration):
    dependencies = [("annotation", "0011_functions")]

    operations = [migrations.RunPython(upgrade)]
