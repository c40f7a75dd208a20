from datetime import date
from typing import cast

from django.db.models import QuerySet
from rest_framework import serializers

from annotation.accounts import services
from annotation.accounts.endpoints import Endpoint
from annotation.accounts.models import Token, User
from annotation.accounts.parts import account_parts, name_parts
from annotation.web.api import operation
from annotation.web.fields import Revision
from annotation.web.revisions import Parts


class UserSerializer(serializers.ModelSerializer):
    revision = Revision(account_parts)

    class Meta:
        model = User
        fields = [
            "id",
            "username",
            "full_name",
            "is_active",
            "is_admin",
            "is_lead",
            "is_portfolio",
            "revision",
        ]
        read_only_fields = ["username", "full_name"]


class MeSerializer(UserSerializer):
    revision = Revision(name_parts)


class FullNameSerializer(serializers.Serializer):
    full_name = serializers.CharField(max_length=150, allow_blank=True)


class TokenSerializer(serializers.ModelSerializer):
    secret = serializers.CharField(read_only=True, help_text="Given once, when the token is made.")
    expires_on = serializers.DateField(
        required=False,
        allow_null=True,
        help_text="The last day on which it works. Left out, that is in 90 days.",
    )

    class Meta:
        model = Token
        fields = ["id", "name", "created_at", "expires_on", "secret"]


class Me(Endpoint):
    @operation(gives=MeSerializer)
    def get(self) -> User:
        return self.user

    def stored(self, full_name: str) -> Parts:
        return name_parts(User.objects.select_for_update(no_key=True).get(pk=self.user.pk))

    @operation(takes=FullNameSerializer, gives=MeSerializer, edits=stored)
    def put(self, full_name: str) -> User:
        """Set the name under which you sign reports."""
        return services.set_full_name(user=self.user, full_name=full_name)


class Tokens(Endpoint):
    @operation(lists=TokenSerializer)
    def get(self) -> QuerySet[Token]:
        return self.user.tokens.all()

    @operation(takes=TokenSerializer, gives=TokenSerializer, status=201)
    def post(self, name: str, expires_on: date | None = None) -> Token:
        made_with = cast(Token | None, self.request.auth)
        return services.create_token(
            user=self.user, name=name, expires_on=expires_on, made_with=made_with
        )


class OneToken(Endpoint):
    @operation()
    def delete(self) -> None:
        services.revoke_token(user=self.user, token_id=self.kwargs["token_id"])
