from rest_framework import serializers

from annotation.projects.endpoints import ProjectEndpoint
from annotation.review.overview.standings import Standing, standings
from annotation.web.api import operation


class StandingSerializer(serializers.Serializer):
    requirements = serializers.IntegerField()
    done = serializers.IntegerField()
    to_label = serializers.IntegerField()
    disputed = serializers.IntegerField()
    items = serializers.IntegerField(help_text="Logical files.")
    without_verdict = serializers.IntegerField(help_text="Of those files.")
    transactions = serializers.IntegerField()
    open_transactions = serializers.IntegerField()
    without_decision = serializers.IntegerField()


class Progress(ProjectEndpoint):
    @operation(gives=StandingSerializer)
    def get(self) -> Standing:
        return standings(self.user, [self.project])[0]
