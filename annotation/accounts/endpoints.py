"""The bases of routes and pages that a signed-in person uses."""

from typing import cast

from django.http import HttpRequest
from rest_framework.views import APIView

from annotation.accounts.models import User


class Endpoint(APIView):
    @property
    def user(self) -> User:
        return cast(User, self.request.user)


class SignedIn(HttpRequest):
    user: User
