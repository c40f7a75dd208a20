"""Projects that exist keep the rule set that every project started on, and so their sizes."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_rules(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Project = apps.get_model("annotation", "Project")
    Project._base_manager.update(starting_rules="cn-estimated@1")


class Migration(migrations.Migration):
    dependencies = [("annotation", "0019_draft_sizes")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="full_name",
            field=models.CharField(blank=True, max_length=150, verbose_name="Full name"),
        ),
        migrations.AddField(
            model_name="import",
            name="names_project",
            field=models.BooleanField(
                default=False, help_text="Its project was made for it, and is to take its title."
            ),
        ),
        migrations.AddField(
            model_name="project",
            name="starting_rules",
            field=models.CharField(
                blank=True,
                help_text="The rule set that it has until it has terms."
                " Empty until its first document.",
                max_length=40,
            ),
        ),
        migrations.RunPython(keep_rules, migrations.RunPython.noop),
    ]
