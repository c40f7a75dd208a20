import hashlib
import secrets
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)

    def create_superuser(self, username: str, password: str | None) -> "User":
        user = self.model(username=self.model.normalize_username(username))
        user.set_password(password)
        user.give_every_role()
        user.save(using=self._db)
        return user


class User(AbstractBaseUser):
    username = models.CharField(
        _("Username"), max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    full_name = models.CharField(_("Full name"), max_length=150, blank=True)
    is_active = models.BooleanField(default=True)
    is_admin = models.BooleanField(default=False)
    is_lead = models.BooleanField(
        default=False, help_text="Looks after models, the dictionary and applications."
    )
    is_portfolio = models.BooleanField(
        default=False, help_text="Sees the figures of all projects, and no text."
    )
    oidc_subject = models.CharField(
        max_length=64, unique=True, null=True, help_text="A digest of issuer and `sub`."
    )

    objects: ClassVar[UserManager] = UserManager()
    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["username"]
        constraints = [models.UniqueConstraint(Lower("username"), name="username_in_any_case")]

    @property
    def report_name(self) -> str:
        """The name under which this person signs a report."""
        return self.full_name or self.username

    def give_every_role(self) -> None:
        self.is_admin = self.is_lead = self.is_portfolio = True


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Secret(models.Model):
    """Something that a random string unlocks. Only the string's digest is stored."""

    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    secret = ""

    class Meta:
        abstract = True

    def issue(self) -> None:
        """Saves it with a new `secret`, which only this instance will ever know."""
        self.secret = secrets.token_urlsafe(32)
        self.digest = digest_of(self.secret)
        self.save()


class Token(Secret):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    expires_on = models.DateField(
        null=True, help_text="The last day on which it works. Tokens from before 0.2.0 have none."
    )

    class Meta:
        ordering = ["id"]

    @property
    def has_expired(self) -> bool:
        return self.expires_on is not None and self.expires_on < timezone.localdate()


class Invitation(Secret):
    """A link that works once: to join, or for `user` to choose a new password."""

    expires_at = models.DateTimeField()
    by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    is_first = models.BooleanField(default=False)
    project = models.ForeignKey(
        "annotation.Project", models.CASCADE, null=True, related_name="invitations"
    )
    roles = models.JSONField(default=list)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["id"]


class SignInAttempt(models.Model):
    """A recent try at a password that has not proved right."""

    account = models.CharField(
        max_length=64, db_index=True, help_text="A digest: people type passwords there too."
    )
    address = models.CharField(max_length=64, db_index=True, blank=True)
    at = models.DateTimeField(auto_now_add=True, db_index=True)
