from datetime import date
from typing import cast

from django.db.models import QuerySet
from rest_framework import serializers

from annotation.accounts import services
from annotation.accounts.endpoints import Endpoint
from annotation.accounts.models import Token, User
from annotation.accounts.parts import account_parts
from annotation.web.api import operation
from annotation.web.fields import Revision


class UserSerializer(serializers.ModelSerializer):
    revision = Revision(account_parts)

    class Meta:
        model = User
        fields = ["id", "username", "is_active", "is_admin", "is_lead", "is_portfolio", "revision"]
        read_only_fields = ["username"]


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
    @operation(gives=UserSerializer)
    def get(self) -> User:
        return self.user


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
