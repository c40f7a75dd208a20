from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('annotation', '0022_text_filters'),
    ]

    operations = [
        migrations.RenameModel(old_name='Count', new_name='SignedCount'),
    ]
