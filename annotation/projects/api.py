from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from annotation.accounts.endpoints import Endpoint
from annotation.projects import deleting, services, team
from annotation.projects.access import applications_of, lock, require_member, visible_projects
from annotation.projects.applications import application_to_rename, rename_application
from annotation.projects.endpoints import ProjectEndpoint
from annotation.projects.models import Application, Project, Role
from annotation.projects.parts import application_parts, guide_parts, project_parts, role_parts
from annotation.web.api import operation
from annotation.web.fields import Revision
from annotation.web.revisions import Parts


class ApplicationSerializer(serializers.ModelSerializer):
    revision = Revision(application_parts)

    class Meta:
        model = Application
        fields = ["id", "name", "revision"]


class ProjectApplicationSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class ProjectSerializer(serializers.ModelSerializer):
    application = ProjectApplicationSerializer(read_only=True)
    double_share = serializers.IntegerField(min_value=0, max_value=100, required=False)
    revision = Revision(project_parts)

    class Meta:
        model = Project
        fields = [
            "id",
            "name",
            "application",
            "trains",
            "double_share",
            "created_at",
            "closed_at",
            "revision",
        ]
        read_only_fields = ["closed_at"]


class NewProjectSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=200)
    application = serializers.CharField(
        max_length=200, allow_blank=True, default="", help_text="Its name."
    )
    trains = serializers.BooleanField(default=True)


class GuideSerializer(serializers.Serializer):
    guide = serializers.CharField(
        max_length=20_000, allow_blank=True, help_text="Empty stands for the built-in one."
    )
    revision = Revision(guide_parts)


class MemberSerializer(serializers.Serializer):
    username = serializers.CharField(source="user.username", max_length=150)
    roles = serializers.ListField(
        child=serializers.ChoiceField(Role.choices), default=list, max_length=3
    )
    add = serializers.BooleanField(
        default=False, write_only=True, help_text="Keep the roles that they have, too."
    )
    revision = Revision(lambda member: role_parts(member.roles))


class Applications(Endpoint):
    @operation(lists=ApplicationSerializer)
    def get(self) -> QuerySet[Application]:
        return applications_of(self.user)


class OneApplication(Endpoint):
    def stored(self, name: str) -> Parts:
        return application_parts(application_to_rename(self.user, self.kwargs["application_id"]))

    @operation(takes=ApplicationSerializer, gives=ApplicationSerializer, edits=stored)
    def put(self, name: str) -> Application:
        return rename_application(
            by=self.user, application_id=self.kwargs["application_id"], name=name
        )


class Projects(Endpoint):
    @operation(lists=ProjectSerializer)
    def get(self) -> QuerySet[Project]:
        return visible_projects(self.user)

    @operation(takes=NewProjectSerializer, gives=ProjectSerializer, status=201)
    def post(self, **fields: Any) -> Project:
        """Create a project, with yourself as its expert."""
        return services.create_project(expert=self.user, **fields)


class DeletedProject(Endpoint):
    @operation()
    def delete(self) -> None:
        """Purge a deleted project now, with every model that learned from it."""
        deleting.purge_now(admin=self.user, project_id=self.kwargs["deleted_id"])


class RestoreProject(Endpoint):
    @operation()
    def post(self) -> None:
        deleting.restore_project(admin=self.user, project_id=self.kwargs["deleted_id"])


class ProjectApplication(ProjectEndpoint):
    @operation(
        takes=ApplicationSerializer, gives=ProjectSerializer, edits=ProjectEndpoint.stored_settings
    )
    def put(self, name: str) -> Project:
        """Move the project to the application of this name, until it has a signed count."""
        return services.move_project(expert=self.user, project=self.project, application=name)


class Guide(ProjectEndpoint):
    @operation(gives=GuideSerializer)
    def get(self) -> Project:
        require_member(self.user, self.project)
        return self.project

    @operation(takes=GuideSerializer, gives=GuideSerializer, edits=ProjectEndpoint.stored_settings)
    def put(self, guide: str) -> Project:
        return services.change_project(expert=self.user, project=self.project, guide=guide)


class Members(ProjectEndpoint):
    @operation(lists=MemberSerializer)
    def get(self) -> list[team.Member]:
        return team.list_members(self.user, self.project)

    def roles_held_by(self, username: str) -> list[str]:
        memberships = self.project.memberships.filter(user__username__iexact=username)
        return list(memberships.values_list("role", flat=True))

    def stored(self, user: dict[str, str], **given: Any) -> Parts:
        lock(self.project)
        return role_parts(self.roles_held_by(user["username"]))

    @operation(takes=MemberSerializer, edits=stored)
    def post(self, user: dict[str, str], roles: list[str], add: bool) -> None:
        """Set a person's roles. With none, they leave the project."""
        if add:
            roles = list({*roles, *self.roles_held_by(user["username"])})
        team.set_roles(by=self.user, project=self.project, username=user["username"], roles=roles)
