import annotation.accounts.events
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('annotation', '0010_precedents'),
    ]

    operations = [
        # Its rows followed from the sheets and the signed counts, which the next migration reads.
        migrations.DeleteModel(
            name='Function',
        ),
        migrations.CreateModel(
            name='BaselineFunction',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('application', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='functions', to='annotation.application')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.RenameModel(
            old_name='ReviewItem',
            new_name='Name',
        ),
        migrations.RenameField(
            model_name='Name',
            old_name='name',
            new_name='text',
        ),
        migrations.RenameModel(
            old_name='Evidence',
            new_name='Mention',
        ),
        migrations.RenameField(
            model_name='Mention',
            old_name='item',
            new_name='name',
        ),
        migrations.CreateModel(
            name='Evidence',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField(help_text='The words that it rests on, as they were written.')),
                ('start', models.PositiveIntegerField(help_text='Where they stand in the passage.', null=True)),
                ('is_attached', models.BooleanField(default=False, help_text='A person gave it.')),
                ('is_detached', models.BooleanField(default=False, help_text='A person took it away, so no draft may propose it again.')),
            ],
            options={
                'db_table': 'annotation_function_evidence',
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Function',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=3)),
                ('name', models.TextField()),
                ('key', models.TextField(help_text='Its name, whatever the case or width.')),
                ('stem', models.CharField(help_text='Equal for likely names of one function.', max_length=32)),
                ('description', models.TextField(blank=True)),
                ('module', models.TextField(blank=True, help_text='Outermost first, one on a line.')),
                ('position', models.BigIntegerField(help_text='Its place in the order of the documents.')),
                ('change', models.CharField(default='added', max_length=10)),
                ('reuse', models.CharField(default='low', max_length=10)),
                ('reuse_factor', models.CharField(blank=True, help_text="A sheet's own.", max_length=40)),
                ('complexity', models.CharField(blank=True, help_text='As someone stated it. DETs and refs overrule it.', max_length=10)),
                ('dets', models.PositiveIntegerField(null=True)),
                ('refs', models.PositiveIntegerField(help_text='RETs or FTRs.', null=True)),
                ('fields', models.JSONField(default=list, help_text='The names of its DETs.')),
                ('dets_are_listed', models.BooleanField(default=False, help_text='`dets` follows `fields`.')),
                ('refs_are_listed', models.BooleanField(default=False, help_text='`refs` follows its subgroups, or the files that it uses.')),
                ('owner', models.TextField(blank=True, help_text='Of an EIF: the system that keeps it.')),
                ('remarks', models.TextField(blank=True)),
                ('proposed', models.JSONField(default=dict, help_text='For each thing that an expert has changed, what it was at first.')),
                ('origin', models.CharField(choices=[('draft', 'Draft'), ('developer', 'Developer'), ('expert', 'Expert'), ('baseline', 'Baseline')], max_length=10)),
                ('confidence', models.FloatField(null=True)),
                ('is_perhaps', models.BooleanField(default=False, help_text='It is less likely, and is not counted unless it is confirmed.')),
                ('drafted_name', models.TextField(blank=True, help_text='Empty if no draft has had it.')),
                ('drafted_kind', models.CharField(blank=True, max_length=3)),
                ('is_scored', models.BooleanField(default=False, help_text='A draft counted it before anyone had labelled or judged it.')),
                ('support', models.CharField(blank=True, choices=[('', 'No evidence'), ('present', 'In the documents'), ('out-of-scope', 'Only in passages that are out of scope'), ('lost', 'No longer in the documents')], max_length=12)),
                ('dets_before', models.PositiveIntegerField(null=True)),
                ('refs_before', models.PositiveIntegerField(null=True)),
                ('is_listed', models.BooleanField(default=False, help_text='A developer listed or added it.')),
                ('decision', models.CharField(blank=True, choices=[('accepted', 'Accepted'), ('rejected', 'Rejected'), ('renamed', 'Renamed')], max_length=10)),
                ('decided_name', models.TextField(blank=True, help_text='What the developers renamed it to.')),
                ('decided_at', models.DateTimeField(null=True)),
                ('verdict', models.CharField(blank=True, choices=[('confirmed', 'Confirmed'), ('rejected', 'Rejected'), ('corrected', 'Corrected'), ('merged', 'Merged')], max_length=10)),
                ('reason', models.CharField(blank=True, choices=[('not-data', 'Not data'), ('attribute', 'Attribute of another DF'), ('code-data', 'Code data'), ('technical', 'Technical or temporary data'), ('duplicate', 'Duplicate'), ('subgroup', 'Subgroup of another DF'), ('not-used', 'Neither maintained nor read'), ('out-of-scope', 'Out of scope'), ('no-evidence', 'No requirement supports it'), ('other', 'Other')], max_length=20)),
                ('note', models.TextField(blank=True)),
                ('judged_at', models.DateTimeField(null=True)),
            ],
            options={
                'db_table': 'annotation_project_function',
                'ordering': ['position', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Step',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('action', models.CharField(choices=annotation.accounts.events.action_choices, max_length=20)),
                ('subject', models.TextField()),
                ('size', models.PositiveIntegerField(help_text='How many functions or names were chosen.')),
                ('changes', models.JSONField(help_text='Each row that it wrote, before and after.')),
                ('is_undone', models.BooleanField(default=False)),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Use',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('writes', models.BooleanField()),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.AddField(
            model_name='claimsheet',
            name='adds',
            field=models.BooleanField(default=False, help_text="It adds to the developer's earlier sheets, and replaces none."),
        ),
        migrations.AddField(
            model_name='listentry',
            name='is_replaced',
            field=models.BooleanField(default=False, help_text="A later sheet stands in its sheet's place. It is still scored."),
        ),
        migrations.AddField(
            model_name='name',
            name='is_placed',
            field=models.BooleanField(default=False, help_text='An expert put it where it is, so no draft may move it.'),
        ),
        migrations.AddField(
            model_name='name',
            name='is_search_due',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='name',
            name='role',
            field=models.CharField(blank=True, choices=[('name', 'Its name'), ('alias', 'Another name'), ('misnomer', 'A wrong name'), ('subgroup', 'Subgroup (RET)'), ('field', 'Field (DET)')], max_length=10),
        ),
        migrations.AddField(
            model_name='project',
            name='draft_state',
            field=models.CharField(blank=True, choices=[('', 'Current'), ('due', 'Due'), ('running', 'Running'), ('on-request', 'On Request')], max_length=10),
        ),
        migrations.AddField(
            model_name='project',
            name='scored_draft_at',
            field=models.DateTimeField(help_text='When the draft that the model is scored on read the documents.', null=True),
        ),
        migrations.AlterField(
            model_name='mention',
            name='name',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='mentions', to='annotation.name'),
        ),
        migrations.AlterField(
            model_name='mention',
            name='requirement',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='mentions', to='annotation.requirement'),
        ),
        migrations.AlterField(
            model_name='name',
            name='is_bare',
            field=models.BooleanField(default=False, help_text='It is searched for only until it is labelled or suggested.'),
        ),
        migrations.AlterField(
            model_name='name',
            name='is_searched',
            field=models.BooleanField(default=False, help_text='Its mentions are wherever the text has it.'),
        ),
        migrations.AlterField(
            model_name='name',
            name='project',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='names', to='annotation.project'),
        ),
        migrations.AddField(
            model_name='evidence',
            name='passage',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='evidence', to='annotation.storedpassage'),
        ),
        migrations.AddField(
            model_name='function',
            name='baseline',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='annotation.baselinefunction'),
        ),
        migrations.AddField(
            model_name='function',
            name='decided_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='function',
            name='judged_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='function',
            name='project',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='functions', to='annotation.project'),
        ),
        migrations.AddField(
            model_name='function',
            name='target',
            field=models.ForeignKey(help_text='The function that it was merged into, or is a part of.', null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='sources', to='annotation.function'),
        ),
        migrations.AddField(
            model_name='evidence',
            name='came_from',
            field=models.ForeignKey(help_text='The merged function that brought it, and would take it away again.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='annotation.function'),
        ),
        migrations.AddField(
            model_name='evidence',
            name='function',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='evidence', to='annotation.function'),
        ),
        migrations.AddField(
            model_name='listentry',
            name='function',
            field=models.ForeignKey(help_text='Once handed in.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='entries', to='annotation.function'),
        ),
        migrations.AddField(
            model_name='name',
            name='came_from',
            field=models.ForeignKey(help_text='The merged function that brought it, and would take it away again.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='annotation.function'),
        ),
        migrations.AddField(
            model_name='name',
            name='file',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='names', to='annotation.function'),
        ),
        migrations.AddField(
            model_name='step',
            name='by',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='step',
            name='project',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='function_steps', to='annotation.project'),
        ),
        migrations.AddField(
            model_name='name',
            name='placed_in',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='annotation.step'),
        ),
        migrations.AddField(
            model_name='use',
            name='came_from',
            field=models.ForeignKey(help_text='The merged function that brought it, and would take it away again.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='annotation.function'),
        ),
        migrations.AddField(
            model_name='use',
            name='file',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='used_by', to='annotation.function'),
        ),
        migrations.AddField(
            model_name='use',
            name='transaction',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='uses', to='annotation.function'),
        ),
        migrations.AddIndex(
            model_name='function',
            index=models.Index(fields=['project', 'position'], name='functions_in_order'),
        ),
        migrations.AddIndex(
            model_name='function',
            index=models.Index(fields=['project', 'stem'], name='functions_by_stem'),
        ),
        migrations.AddIndex(
            model_name='function',
            index=models.Index(fields=['project', 'verdict'], name='functions_by_verdict'),
        ),
        migrations.AddConstraint(
            model_name='function',
            constraint=models.CheckConstraint(condition=models.Q(('verdict', 'rejected'), ('reason', ''), _connector='XOR'), name='rejected_for_a_reason'),
        ),
        migrations.AddConstraint(
            model_name='function',
            constraint=models.CheckConstraint(condition=models.Q(('target', None), ('verdict__in', ['corrected', 'merged']), _negated=True), name='merged_into_a_target'),
        ),
        migrations.AddConstraint(
            model_name='use',
            constraint=models.UniqueConstraint(fields=('transaction', 'file'), name='one_use_per_file'),
        ),
        migrations.CreateModel(
            name='BaselineEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('is_new', models.BooleanField(default=False, help_text="The layer's project added it.")),
                ('is_gone', models.BooleanField(default=False, help_text="The layer's project deleted it.")),
                ('name', models.TextField()),
                ('kind', models.CharField(max_length=3)),
                ('module', models.TextField(blank=True)),
                ('complexity', models.CharField(blank=True, max_length=10)),
                ('dets', models.PositiveIntegerField(null=True)),
                ('refs', models.PositiveIntegerField(null=True)),
                ('owner', models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name='BaselineLayer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('revision', models.PositiveIntegerField(default=0, help_text='That of its sheet or count.')),
                ('place', models.PositiveIntegerField(help_text="The revision at which it lies. A new version takes the first one's place.", null=True)),
                ('begun_at', models.DateTimeField(auto_now_add=True)),
            ],
            options={
                'ordering': ['place', 'revision'],
            },
        ),
        migrations.CreateModel(
            name='BaselineName',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('key', models.TextField()),
                ('stem', models.CharField(max_length=32)),
            ],
        ),
        migrations.AddIndex(
            model_name='function',
            index=models.Index(fields=['baseline', 'project'], name='functions_by_baseline'),
        ),
        migrations.AddField(
            model_name='baselineentry',
            name='function',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='annotation.baselinefunction'),
        ),
        migrations.AddField(
            model_name='baselineentry',
            name='source',
            field=models.ForeignKey(help_text='The row of the signed count.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='delivered', to='annotation.function'),
        ),
        migrations.AddField(
            model_name='baselinelayer',
            name='application',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='layers', to='annotation.application'),
        ),
        migrations.AddField(
            model_name='baselinelayer',
            name='project',
            field=models.ForeignKey(help_text='None for a sheet.', null=True, on_delete=django.db.models.deletion.CASCADE, related_name='layers', to='annotation.project'),
        ),
        migrations.AddField(
            model_name='baselineentry',
            name='layer',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='annotation.baselinelayer'),
        ),
        migrations.AddField(
            model_name='baselinename',
            name='function',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='names', to='annotation.baselinefunction'),
        ),
        migrations.AddField(
            model_name='baselinename',
            name='layer',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='names', to='annotation.baselinelayer'),
        ),
        migrations.AddConstraint(
            model_name='baselineentry',
            constraint=models.UniqueConstraint(fields=('function', 'layer'), name='one_entry_per_layer'),
        ),
        migrations.AddIndex(
            model_name='baselinename',
            index=models.Index(fields=['layer', 'stem'], name='baseline_names_by_stem'),
        ),
    ]
