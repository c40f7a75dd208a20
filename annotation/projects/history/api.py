from django.db.models import QuerySet
from rest_framework import serializers

from annotation.accounts.events import Event
from annotation.projects.endpoints import ProjectEndpoint
from annotation.projects.history import services
from annotation.web.api import operation


class EventSerializer(serializers.ModelSerializer):
    by = serializers.CharField(allow_null=True)

    class Meta:
        model = Event
        fields = ["id", "at", "by", "action", "subject", "requirement", "before", "after"]


class History(ProjectEndpoint):
    @operation(lists=EventSerializer)
    def get(self) -> QuerySet[Event]:
        return services.project_events(self.user, self.project)
