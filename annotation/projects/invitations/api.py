from django.urls import reverse
from rest_framework import serializers

from annotation.accounts.endpoints import Endpoint
from annotation.accounts.models import Invitation
from annotation.projects.endpoints import ProjectEndpoint
from annotation.projects.invitations import services
from annotation.projects.models import Role
from annotation.web.api import operation


class InvitationSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    link = serializers.SerializerMethodField(help_text="A path on this server. It works once.")
    expires_at = serializers.DateTimeField()

    def get_link(self, invitation: Invitation) -> str:
        return reverse("join", args=[invitation.secret])


class InvitedRolesSerializer(serializers.Serializer):
    roles = serializers.ListField(
        child=serializers.ChoiceField(Role.choices), min_length=1, max_length=3
    )


class PasswordLink(Endpoint):
    @operation(gives=InvitationSerializer, status=201)
    def post(self) -> Invitation:
        """Make a link with which this person chooses a new password."""
        return services.invite_to_reset_password(admin=self.user, user_id=self.kwargs["user_id"])


class Invitations(Endpoint):
    @operation(gives=InvitationSerializer, status=201)
    def post(self) -> Invitation:
        """Make a link that creates an account with no roles."""
        return services.invite_user(admin=self.user)


class ProjectInvitations(ProjectEndpoint):
    @operation(takes=InvitedRolesSerializer, gives=InvitationSerializer, status=201)
    def post(self, roles: list[str]) -> Invitation:
        """Make a link that brings one person into the project."""
        return services.invite_member(by=self.user, project=self.project, roles=roles)


class ProjectInvitation(ProjectEndpoint):
    @operation()
    def delete(self) -> None:
        services.withdraw_invitation(
            by=self.user, project=self.project, invitation_id=self.kwargs["invitation_id"]
        )
