from django.db.models import QuerySet
from django.urls import reverse
from rest_framework import serializers

from annotation.accounts import invitations, services
from annotation.accounts.models import Invitation, Token, User
from annotation.projects.models import Role
from annotation.web.api import Endpoint, ProjectEndpoint, operation


class UserSerializer(serializers.ModelSerializer):
    class Meta:
        model = User
        fields = ["id", "username", "is_active", "is_admin", "is_lead", "is_portfolio"]
        read_only_fields = ["username"]


class TokenSerializer(serializers.ModelSerializer):
    secret = serializers.CharField(read_only=True, help_text="Given once, when the token is made.")

    class Meta:
        model = Token
        fields = ["id", "name", "created_at", "secret"]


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


class Me(Endpoint):
    @operation(gives=UserSerializer)
    def get(self) -> User:
        return self.user


class Users(Endpoint):
    @operation(lists=UserSerializer)
    def get(self) -> QuerySet[User]:
        return services.list_users(self.user)


class OneUser(Endpoint):
    @operation(takes=UserSerializer, gives=UserSerializer)
    def patch(self, **changes: bool) -> User:
        return services.change_user(admin=self.user, user_id=self.kwargs["user_id"], **changes)


class PasswordLink(Endpoint):
    @operation(gives=InvitationSerializer, status=201)
    def post(self) -> Invitation:
        """Make a link with which this person chooses a new password."""
        return invitations.invite_to_reset_password(admin=self.user, user_id=self.kwargs["user_id"])


class Invitations(Endpoint):
    @operation(gives=InvitationSerializer, status=201)
    def post(self) -> Invitation:
        """Make a link that creates an account with no roles."""
        return invitations.invite_user(admin=self.user)


class ProjectInvitations(ProjectEndpoint):
    @operation(takes=InvitedRolesSerializer, gives=InvitationSerializer, status=201)
    def post(self, roles: list[str]) -> Invitation:
        """Make a link that brings one person into the project."""
        return invitations.invite_member(by=self.user, project=self.project, roles=roles)


class ProjectInvitation(ProjectEndpoint):
    @operation()
    def delete(self) -> None:
        invitations.withdraw_invitation(
            by=self.user, project=self.project, invitation_id=self.kwargs["invitation_id"]
        )


class Tokens(Endpoint):
    @operation(lists=TokenSerializer)
    def get(self) -> QuerySet[Token]:
        return self.user.tokens.all()

    @operation(takes=TokenSerializer, gives=TokenSerializer, status=201)
    def post(self, name: str) -> Token:
        return services.create_token(user=self.user, name=name)


class OneToken(Endpoint):
    @operation()
    def delete(self) -> None:
        services.revoke_token(user=self.user, token_id=self.kwargs["token_id"])
