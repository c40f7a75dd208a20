from django.http import FileResponse
from rest_framework import serializers

from annotation.accounts.endpoints import Endpoint
from annotation.projects.downloads import TableQuery
from annotation.projects.endpoints import ProjectEndpoint
from annotation.review.serializers import PassageSerializer
from annotation.scores import queries
from annotation.scores.export import export_glossary, export_scores
from annotation.scores.glossary import GlossaryEntry, glossary
from annotation.scores.queries import Scorecard
from annotation.scores.tallies import Basis, Miss, ScoredSide
from annotation.web.api import operation


class BasisQuery(serializers.Serializer):
    basis = serializers.ChoiceField(Basis.choices, default=Basis.DISTINCT)


class MissesQuery(BasisQuery):
    side = serializers.ChoiceField(ScoredSide.choices, default=ScoredSide.MODEL)


class ScoresExportQuery(BasisQuery, TableQuery):
    pass


class GlossaryQuery(serializers.Serializer):
    q = serializers.CharField(allow_blank=True, default="", max_length=200)


class ScoreSerializer(serializers.Serializer):
    precision = serializers.FloatField(allow_null=True)
    recall = serializers.FloatField(allow_null=True)
    f1 = serializers.FloatField(allow_null=True)
    tp = serializers.IntegerField()
    fp = serializers.IntegerField()
    fn = serializers.IntegerField()


class SideScoreSerializer(serializers.Serializer):
    side = serializers.ChoiceField(ScoredSide.choices)
    score = ScoreSerializer(allow_null=True, help_text="Null where there is nothing fair to score.")
    near = serializers.IntegerField(help_text="How many of the wrong names an expert corrected.")


class ScorecardSerializer(serializers.Serializer):
    project = serializers.IntegerField(source="project.pk")
    name = serializers.CharField(source="project.name")
    judged_at = serializers.DateTimeField(allow_null=True)
    unfair_rows = serializers.IntegerField(
        help_text="Labelled before any suggestion, so left out for the model."
    )
    sides = SideScoreSerializer(many=True)


class MissSerializer(serializers.Serializer):
    name = serializers.CharField()
    is_missed = serializers.BooleanField()
    is_near = serializers.BooleanField()
    item = serializers.IntegerField(source="item.pk", allow_null=True)
    function = serializers.IntegerField(source="function.pk", allow_null=True)
    requirement = serializers.IntegerField(source="row.pk", allow_null=True)


class TermSerializer(serializers.Serializer):
    name = serializers.CharField()
    aliases = serializers.ListField(child=serializers.CharField())
    is_confirmed = serializers.BooleanField()
    passages = PassageSerializer(many=True)


class AllScores(Endpoint):
    @operation(query=BasisQuery, lists=ScorecardSerializer)
    def get(self, basis: str) -> list[Scorecard]:
        return queries.scorecards(self.user, basis)


class AllScoresExport(Endpoint):
    @operation(query=ScoresExportQuery, file=True)
    def get(self, basis: str, format: str) -> FileResponse:
        cards = queries.scorecards(self.user, basis)
        return export_scores(self.user, cards, basis=basis, format=format, project=None)


class Scores(ProjectEndpoint):
    @operation(query=BasisQuery, gives=ScorecardSerializer)
    def get(self, basis: str) -> Scorecard:
        return queries.scorecard(self.user, self.project, basis)


class ScoresExport(ProjectEndpoint):
    @operation(query=ScoresExportQuery, file=True)
    def get(self, basis: str, format: str) -> FileResponse:
        card = queries.scorecard(self.user, self.project, basis)
        return export_scores(self.user, [card], basis=basis, format=format, project=self.project)


class Misses(ProjectEndpoint):
    @operation(query=MissesQuery, lists=MissSerializer)
    def get(self, side: str, basis: str) -> list[Miss]:
        return queries.misses(self.user, self.project, side=side, basis=basis)


class Glossary(ProjectEndpoint):
    @operation(query=GlossaryQuery, lists=TermSerializer)
    def get(self, q: str) -> list[GlossaryEntry]:
        return glossary(self.user, self.project, q=q)


class GlossaryExport(ProjectEndpoint):
    @operation(query=TableQuery, file=True)
    def get(self, format: str) -> FileResponse:
        return export_glossary(self.user, self.project, format)
