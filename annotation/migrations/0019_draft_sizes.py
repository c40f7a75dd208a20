import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('annotation', '0018_answers'),
    ]

    operations = [
        migrations.CreateModel(
            name='DraftSizes',
            fields=[
                ('project', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='annotation.project')),
                ('signed', models.PositiveIntegerField()),
                ('drafted', models.PositiveIntegerField()),
                ('starter', models.PositiveIntegerField()),
            ],
        ),
    ]
