from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('annotation', '0020_names_and_starting_rules'),
    ]

    operations = [
        migrations.AddField(
            model_name='function',
            name='merge_notes',
            field=models.JSONField(help_text='While it is merged: what else changed, as `MergeNotes` has it.', null=True),
        ),
    ]
