from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from annotation.batches import batches
from annotation.documents.text_filters import filter_bits

ROWS_PER_FILTER = 1000


def build_filters(apps: Any, schema_editor: Any) -> None:
    Import = apps.get_model("annotation", "Import")
    Requirement = apps.get_model("annotation", "Requirement")
    TextFilter = apps.get_model("annotation", "TextFilter")
    for version_id, project_id in list(Import.objects.values_list("pk", "project")):
        added = Requirement.objects.filter(added_by=version_id).order_by("pk")
        for rows in batches(added.values_list("pk", "text", "key").iterator(), ROWS_PER_FILTER):
            ids, texts, keys = zip(*rows, strict=True)
            TextFilter.objects.create(
                project_id=project_id,
                version_id=version_id,
                first_id=ids[0],
                last_id=ids[-1],
                bits=filter_bits([*texts, *keys]),
            )


class Migration(migrations.Migration):

    dependencies = [
        ('annotation', '0021_merge_notes'),
    ]

    operations = [
        migrations.CreateModel(
            name='TextFilter',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('first_id', models.BigIntegerField(help_text='The lowest id of its requirements.')),
                ('last_id', models.BigIntegerField(help_text='The highest.')),
                ('bits', models.BinaryField()),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='annotation.project')),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='text_filters', to='annotation.import')),
            ],
        ),
        migrations.RunPython(build_filters, migrations.RunPython.noop),
    ]
