from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def bring_over(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
    convert_bulk_edits(apps)
    convert_closures(apps)
    restart_clean_ups(apps)
    # PostgreSQL alters no table that has checks pending.
    schema_editor.connection.check_constraints()


def store_steps(apps: Any, edit: Any, changes: dict[str, Any]) -> None:
    """`changes` has the labels before and after, by the id of a row that may be gone."""
    UndoStep = apps.get_model("annotation", "UndoStep")
    rows = apps.get_model("annotation", "Requirement").objects.filter(project=edit.project_id)
    steps = []
    for row_id in rows.values_list("pk", flat=True):
        if str(row_id) in changes:
            before, after = changes[str(row_id)]
            steps.append(
                UndoStep(
                    requirement_id=row_id, edit=edit, by_id=edit.by_id, before=before, after=after
                )
            )
    UndoStep.objects.bulk_create(steps)


def convert_bulk_edits(apps: Any) -> None:
    """They kept only the differences, which undo the same way as the whole labels do."""
    for edit in apps.get_model("annotation", "BulkEdit").objects.all():
        changes: dict[str, Any] = {}
        for row_id, (done, added, removed, dismissed, restored) in edit.changes.items():
            changes[row_id] = ([removed, restored, done], [added, dismissed, done])
        store_steps(apps, edit, changes)


def convert_closures(apps: Any) -> None:
    Annotation = apps.get_model("annotation", "Annotation")
    Event = apps.get_model("annotation", "Event")
    BulkEdit = apps.get_model("annotation", "BulkEdit")
    for closure in apps.get_model("annotation", "Closure").objects.all():
        closed = Event.objects.filter(project=closure.project_id, action="close").latest("pk")
        edit = BulkEdit.objects.create(
            project_id=closure.project_id, by_id=closed.by_id, action="close", changes={}
        )
        shared = Annotation.objects.filter(requirement__project=closure.project_id, is_blind=False)
        changes: dict[str, Any] = {}
        for annotation in shared.prefetch_related("labels").iterator(chunk_size=500):
            row_id = str(annotation.requirement_id)
            if row_id in closure.labels_before:
                spans, done = closure.labels_before[row_id]
                made = [[label.start, label.end] for label in annotation.labels.all()]
                changes[row_id] = ([spans, [], done], [made, [], annotation.is_done])
        store_steps(apps, edit, changes)


def restart_clean_ups(apps: Any) -> None:
    """Those that were cancelled or failed have left a review out of step with its requirements."""
    jobs = apps.get_model("annotation", "Job").objects.filter(
        kind__in=["gather", "discard"],
        state__in=["cancelled", "failed"],
        project__closed_at=None,
        project__purge_at=None,
    )
    jobs.update(state="queued", attempt=1, error="", sent_at=None, finished_at=None)


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0004_token_expiry"),
    ]

    operations = [
        migrations.AddField(
            model_name="bulkedit",
            name="action",
            field=models.CharField(
                choices=[("label", "Label"), ("reject", "Reject"), ("close", "Close")],
                default="label",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="bulkedit",
            name="skip",
            field=models.JSONField(default=list, help_text="The ids of the rows to leave alone."),
        ),
        migrations.AddField(
            model_name="import",
            name="undone_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="requirement",
            name="undone_revision",
            field=models.PositiveIntegerField(
                db_default=0,
                default=0,
                help_text="Where revisions go on from once undoing has removed an annotation.",
            ),
        ),
        migrations.AddField(
            model_name="reviewitem",
            name="is_bare",
            field=models.BooleanField(
                default=False, help_text="It is searched for only until its own evidence returns."
            ),
        ),
        migrations.AddField(
            model_name="reviewitem",
            name="lapsed",
            field=models.JSONField(
                help_text="The verdict that it had until no requirement supported it.", null=True
            ),
        ),
        migrations.AddField(
            model_name="reviewitem",
            name="search_due",
            field=models.CharField(
                blank=True,
                choices=[("given", "Given"), ("bare", "Bare"), ("shelved", "Shelved")],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="bulkedit",
            name="name",
            field=models.TextField(blank=True),
        ),
        migrations.CreateModel(
            name="UndoStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("is_blind", models.BooleanField(default=False)),
                (
                    "before",
                    models.JSONField(
                        help_text="The spans, the dismissed spans, and if it was finished."
                    ),
                ),
                ("after", models.JSONField(help_text="The same.")),
                (
                    "kept",
                    models.JSONField(
                        help_text="The author, state and holds from before. Version 0.1 kept none.",
                        null=True,
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "edit",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="annotation.bulkedit",
                    ),
                ),
                (
                    "requirement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="undo_steps",
                        to="annotation.requirement",
                    ),
                ),
            ],
        ),
        migrations.RunPython(bring_over),
        migrations.RemoveField(
            model_name="bulkedit",
            name="changes",
        ),
        migrations.DeleteModel(
            name="Closure",
        ),
    ]
