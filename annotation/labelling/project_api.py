"""A project's own route. It is here since it also sets the share that is labelled twice."""

from typing import Any

from django.db import transaction

from annotation.labelling.double import set_double_share
from annotation.projects import deleting, services
from annotation.projects.api import ProjectSerializer
from annotation.projects.endpoints import ProjectEndpoint
from annotation.projects.models import Project
from annotation.web.api import operation


class OneProject(ProjectEndpoint):
    @operation(gives=ProjectSerializer)
    def get(self) -> Project:
        return self.project

    @operation(
        takes=ProjectSerializer, gives=ProjectSerializer, edits=ProjectEndpoint.stored_settings
    )
    @transaction.atomic
    def patch(self, double_share: int | None = None, **changes: Any) -> Project:
        if double_share is not None:
            set_double_share(expert=self.user, project=self.project, share=double_share)
        return services.change_project(expert=self.user, project=self.project, **changes)

    @operation()
    def delete(self) -> None:
        """An administrator can restore it for 30 days, after which it is purged."""
        deleting.delete_project(by=self.user, project=self.project)
