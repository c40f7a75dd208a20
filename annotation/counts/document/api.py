from typing import Any

from rest_framework import serializers

from annotation.counts.document.finding import next_index
from annotation.counts.document.viewer import Viewer
from annotation.documents.passages.queries import get_version
from annotation.projects.endpoints import ProjectEndpoint
from annotation.web.api import operation


def passage_index(**options: Any) -> serializers.IntegerField:
    """A place in a document, where -1 is before the first passage."""
    return serializers.IntegerField(min_value=-1, max_value=10**9, **options)


class NextPassageQuery(serializers.Serializer):
    to = serializers.ChoiceField(["uncovered", "question", "words"], default="uncovered")
    after = passage_index(default=-1, help_text="A passage's index.")
    backwards = serializers.BooleanField(default=False)
    q = serializers.CharField(max_length=200, default="", help_text="The words to find.")


class NextPassageSerializer(serializers.Serializer):
    index = serializers.IntegerField()


class NextPassage(ProjectEndpoint):
    @operation(query=NextPassageQuery, gives=NextPassageSerializer)
    def get(self, **wanted: Any) -> dict[str, int] | None:
        """The next passage of a kind, round the end of the document. 204 if there is none."""
        version = get_version(self.user, self.project, self.kwargs["document_id"])
        index = next_index(Viewer.of(self.user, self.project), version, **wanted)
        return None if index is None else {"index": index}
