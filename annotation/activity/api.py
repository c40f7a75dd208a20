from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from annotation.activity import services
from annotation.activity.models import Comment, Event
from annotation.web.api import Id, ProjectEndpoint, operation


class EventSerializer(serializers.ModelSerializer):
    by = serializers.CharField(allow_null=True)

    class Meta:
        model = Event
        fields = ["id", "at", "by", "action", "subject", "requirement", "before", "after"]


class CommentSerializer(serializers.ModelSerializer):
    by = serializers.CharField()

    class Meta:
        model = Comment
        fields = ["id", "at", "by", "text", "requirement", "item"]


class TopicSerializer(serializers.Serializer):
    requirement = Id(required=False)
    item = Id(required=False)


class NewCommentSerializer(TopicSerializer):
    text = serializers.CharField(max_length=4000)


class History(ProjectEndpoint):
    @operation(lists=EventSerializer)
    def get(self) -> QuerySet[Event]:
        return services.history(self.user, self.project)


class Comments(ProjectEndpoint):
    @operation(query=TopicSerializer, lists=CommentSerializer)
    def get(self, **topic: int) -> QuerySet[Comment]:
        return services.list_comments(self.user, self.project, **topic)

    @operation(takes=NewCommentSerializer, gives=CommentSerializer, status=201)
    def post(self, **comment: Any) -> Comment:
        return services.add_comment(by=self.user, project=self.project, **comment)
