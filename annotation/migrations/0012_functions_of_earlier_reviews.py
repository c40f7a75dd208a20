"""Stores each project's worksheet as its functions, and each application's baseline as layers.

`release_0_2` has the rules by which they were worked out. Stems only propose new links, so they
are left empty here and `annotation.administration.upgrading` fills them in by the live rules.
"""

from dataclasses import replace

from django.db import migrations

from .release_0_2.history import History
from .release_0_2.reading import OldProject
from .release_0_2.rows import partners
from .release_0_2.storing import Storing, module_text
from .release_0_2.words import name_key
from .release_0_2.worksheet import Worksheet

ENTRY_COLUMNS = (
    *("layer_id", "function_id", "source_id", "is_new", "is_gone"),
    *("name", "kind", "module", "complexity", "dets", "refs", "owner"),
)
NAME_COLUMNS = ("layer_id", "function_id", "text", "key", "stem")


class Tables:
    """Has each model's manager under the model's name, and writes many rows quickly."""

    def __init__(self, apps, connection):
        self.apps = apps
        self.connection = connection

    def __getattr__(self, name):
        return self.apps.get_model("annotation", name)._base_manager

    def insert(self, manager, columns, rows):
        names = ", ".join(map(self.connection.ops.quote_name, columns))
        blanks = ", ".join(["%s"] * len(columns))
        self.run(f"INSERT INTO {manager.model._meta.db_table} ({names}) VALUES ({blanks})", rows)

    def update(self, manager, columns, rows):
        """Each row ends with its id."""
        settings = ", ".join(f"{self.connection.ops.quote_name(name)} = %s" for name in columns)
        self.run(f"UPDATE {manager.model._meta.db_table} SET {settings} WHERE id = %s", rows)

    def run(self, statement, rows):
        with self.connection.cursor() as cursor:
            cursor.executemany(statement, rows)


def upgrade(apps, schema_editor):
    tables = Tables(apps, schema_editor.connection)
    for application in tables.Application.order_by("pk"):
        upgrade_application(tables, application)
    # No draft may change an old project until its expert asks for one.
    tables.Project.filter(imports__isnull=False).update(draft_state="on-request")
    tables.Job.filter(kind__in=["early", "usage"]).delete()


def upgrade_application(tables, application):
    sheets = tables.BaselineSheet.filter(application=application).order_by("revision")
    history = History(sheets, tables.Count.filter(project__application=application))
    links = range(1, next(history.links))
    functions = [tables.BaselineFunction.model(application=application) for _link in links]
    tables.BaselineFunction.bulk_create(functions, batch_size=1000)
    ids = {link: function.pk for link, function in zip(links, functions, strict=True)}

    counted = {None: []}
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


def store_layer(tables, application, layer, ids, counted):
    stored = tables.BaselineLayer.create(
        application=application,
        project_id=layer.project_id,
        place=layer.place,
        revision=layer.revision,
    )
    sources = partners([entry.signed for entry in layer.entries], counted)
    entries = []
    names = {}
    for entry, source in zip(layer.entries, sources, strict=True):
        row = entry.function
        function = (stored.pk, ids[row.link])
        names.update(dict.fromkeys((*function, name, name_key(name), "") for name in row.names))
        if not entry.is_mention:
            marks = (source and source.link, entry.is_new, entry.is_gone)
            sizes = (row.complexity or "", row.dets, row.refs)
            words = (row.name, row.kind, module_text(row.modules))
            entries.append((*function, *marks, *words, *sizes, row.owner))
    tables.insert(tables.BaselineEntry, ENTRY_COLUMNS, entries)
    tables.insert(tables.BaselineName, NAME_COLUMNS, list(names))


class Migration(migrations.Migration):
    dependencies = [("annotation", "0011_functions")]

    operations = [migrations.RunPython(upgrade)]
