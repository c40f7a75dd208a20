from rest_framework import serializers

from annotation.counts.grid.rows import CELLS
from annotation.counts.serializers import Figure
from annotation.review.functions.serializers import DEEPEST_MODULE, choice, ids, remark
from annotation.web.fields import texts
from counting.functions import Kind
from extraction.records import MAX_TEXT_LENGTH

MOST_ROWS_READ = 250
LONGEST_SEARCH = 200
LONGEST_PASTE = 2_000_000


class GridOrderQuery(serializers.Serializer):
    q = remark(LONGEST_SEARCH, default="")
    kind = choice(Kind, allow_blank=True, default="")
    module = serializers.ListField(
        child=remark(MAX_TEXT_LENGTH),
        max_length=DEEPEST_MODULE,
        required=False,
        help_text="Its path, outermost first. One empty name means the rows in no module.",
    )
    is_open = serializers.BooleanField(default=False)


class GridOrderSerializer(serializers.Serializer):
    ids = serializers.ListField(child=serializers.IntegerField())


class GridRowsQuery(serializers.Serializer):
    id = ids(MOST_ROWS_READ, min_length=1)


class GridRowSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="function.pk")
    name = serializers.CharField(source="function.name")
    kind = serializers.CharField(source="function.kind")
    modules = texts(source="function.modules")
    change = serializers.CharField(source="function.change")
    reuse = serializers.CharField(source="function.reuse")
    dets = serializers.IntegerField(source="function.dets", allow_null=True)
    refs = serializers.IntegerField(source="function.refs", allow_null=True)
    complexity = serializers.CharField(source="function.complexity")
    rating = serializers.CharField(help_text="The complexity that sizes it.")
    points = Figure()
    priced = Figure(help_text="After reuse and change, where the rule set takes those.")
    is_file = serializers.BooleanField(source="function.is_file")
    is_counted = serializers.BooleanField(source="function.is_counted")
    is_waiting = serializers.BooleanField(source="function.is_waiting")
    verdict = serializers.CharField(source="function.verdict")
    findings = texts()
    revisions = serializers.DictField(child=serializers.CharField())


class GridRowsSerializer(serializers.Serializer):
    rows = GridRowSerializer(many=True)


class GridModuleSerializer(serializers.Serializer):
    path = texts()
    size = serializers.FloatField()
    rows = serializers.IntegerField()
    waiting = serializers.IntegerField()


class OwnStepSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    subject = serializers.CharField()


class GridTotalsSerializer(serializers.Serializer):
    size = Figure()
    priced = Figure()
    rows = serializers.IntegerField()
    waiting = serializers.IntegerField()
    kinds = serializers.DictField(child=serializers.IntegerField(), help_text="Rows of each type.")
    modules = GridModuleSerializer(many=True)
    own_step = OwnStepSerializer(allow_null=True, help_text="What your Undo would take back.")
    others_step = serializers.IntegerField(allow_null=True, help_text="The last by anyone else.")


class ClipboardSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=LONGEST_PASTE, trim_whitespace=False)
    column = serializers.ChoiceField(
        CELLS, required=False, help_text="The first that the cells go over. With none, add rows."
    )


class ClipboardReadingSerializer(serializers.Serializer):
    rows = serializers.ListField(child=serializers.DictField(), help_text="For `functions/pastes`.")
    is_list = serializers.BooleanField(help_text="They are whole functions, to be added.")
    size = Figure(allow_null=True)
    known = serializers.IntegerField(help_text="How many of them the count has already.")
    warnings = texts()
