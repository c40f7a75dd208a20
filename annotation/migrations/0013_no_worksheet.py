from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('annotation', '0012_functions_of_earlier_reviews'),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name='name',
            name='rejection_has_reason',
        ),
        migrations.RemoveConstraint(
            model_name='name',
            name='correction_has_target',
        ),
        migrations.RemoveIndex(
            model_name='name',
            name='items_by_verdict',
        ),
        migrations.RemoveField(
            model_name='mention',
            name='usage',
        ),
        migrations.RemoveField(
            model_name='name',
            name='decided_at',
        ),
        migrations.RemoveField(
            model_name='name',
            name='decided_by',
        ),
        migrations.RemoveField(
            model_name='name',
            name='decision',
        ),
        migrations.RemoveField(
            model_name='name',
            name='is_shelved',
        ),
        migrations.RemoveField(
            model_name='name',
            name='judged_at',
        ),
        migrations.RemoveField(
            model_name='name',
            name='judged_by',
        ),
        migrations.RemoveField(
            model_name='name',
            name='lapsed',
        ),
        migrations.RemoveField(
            model_name='name',
            name='note',
        ),
        migrations.RemoveField(
            model_name='name',
            name='reason',
        ),
        migrations.RemoveField(
            model_name='name',
            name='renamed_to',
        ),
        migrations.RemoveField(
            model_name='name',
            name='search_due',
        ),
        migrations.RemoveField(
            model_name='name',
            name='target',
        ),
        migrations.RemoveField(
            model_name='name',
            name='verdict',
        ),
        migrations.RemoveField(
            model_name='baselinesheet',
            name='functions',
        ),
        migrations.DeleteModel(
            name='CountItem',
        ),
        migrations.DeleteModel(
            name='ShelvedEvidence',
        ),
        migrations.DeleteModel(
            name='UnmarkedNames',
        ),
    ]
