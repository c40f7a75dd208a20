from rest_framework import serializers

from annotation.accounts.endpoints import Endpoint
from annotation.counts.serializers import Figure, SignedSerializer
from annotation.scores.sizes.queries import Size, sized_projects, sizes_of
from annotation.web.api import operation


class EarlySerializer(serializers.Serializer):
    size = Figure()
    likely = Figure()
    low = Figure(allow_null=True)
    high = Figure(allow_null=True)
    basis = serializers.CharField(
        help_text="Of the range: `draft` or `history`. `unmeasured` is a size of names alone."
    )
    rules = serializers.CharField(help_text="The id of the rule set that gives the size.")


class SizeSerializer(serializers.Serializer):
    project = serializers.IntegerField(source="project.pk")
    name = serializers.CharField(source="project.name")
    early = EarlySerializer(allow_null=True, help_text="The size of the unreviewed draft.")
    count = SignedSerializer(allow_null=True, help_text="The latest signed version.")


class Sizes(Endpoint):
    @operation(lists=SizeSerializer)
    def get(self) -> list[Size]:
        return sizes_of(self.user, list(sized_projects(self.user)))
