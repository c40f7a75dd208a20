from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('annotation', '0013_no_worksheet'),
    ]

    operations = [
        migrations.AddField(
            model_name='function',
            name='kept_despite',
            field=models.JSONField(default=list, help_text='The rules whose findings an expert has overruled.'),
        ),
    ]
