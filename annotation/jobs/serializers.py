from rest_framework import serializers

from annotation.jobs.models import Job


class JobSerializer(serializers.ModelSerializer):
    class Meta:
        model = Job
        fields = [
            "id",
            "kind",
            "subject",
            "project",
            "state",
            "step",
            "progress",
            "error",
            "created_at",
            "finished_at",
        ]
