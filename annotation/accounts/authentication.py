from django.utils.translation import gettext as _
from rest_framework import authentication, exceptions

from annotation.accounts.models import Token, User, digest_of


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = (
            Token.objects.select_related("user")
            .filter(digest=digest_of(key), user__is_active=True)
            .first()
        )
        if token is None:
            raise exceptions.AuthenticationFailed(_("This token is unknown or was revoked."))
        if token.has_expired:
            message = _("This token's last day was %(day)s. Make a new one on your account page.")
            raise exceptions.AuthenticationFailed(message % {"day": token.expires_on})
        return token.user, token
