from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from annotation.projects.comments import services
from annotation.projects.comments.models import Comment
from annotation.projects.endpoints import ProjectEndpoint
from annotation.web.api import operation
from annotation.web.fields import Id


class CommentSerializer(serializers.ModelSerializer):
    by = serializers.CharField()

    class Meta:
        model = Comment
        fields = ["id", "at", "by", "text", "requirement", "item", "function"]


class TopicSerializer(serializers.Serializer):
    requirement = Id(required=False)
    item = Id(required=False)
    function = Id(required=False)


class NewCommentSerializer(TopicSerializer):
    text = serializers.CharField(max_length=4000)


class Comments(ProjectEndpoint):
    @operation(query=TopicSerializer, lists=CommentSerializer)
    def get(self, **topic: int) -> QuerySet[Comment]:
        return services.list_comments(self.user, self.project, **topic)

    @operation(takes=NewCommentSerializer, gives=CommentSerializer, status=201)
    def post(self, **comment: Any) -> Comment:
        return services.add_comment(by=self.user, project=self.project, **comment)
