"""The log of who did what: each project's history, and the audit log."""

from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User


class Action(models.TextChoices):
    ROLES = "roles", _("set the roles of")
    SETTINGS = "settings", _("changed the settings")
    IMPORT = "import", _("imported")
    UNDO_IMPORT = "undo-import", _("undid the import of")
    SCOPE_IN = "scope-in", _("put in scope")
    SCOPE_OUT = "scope-out", _("took out of scope")
    EXPORT = "export", _("exported")
    LABEL = "label", _("changed the labels of")
    FINISH = "finish", _("finished")
    LABEL_ALL = "label-all", _("labelled every occurrence of")
    REJECT_ALL = "reject-all", _("rejected every occurrence of")
    UNDO_ALL = "undo-all", _("undid the change to every occurrence of")
    SHARE_OUT = "share-out", _("shared out requirements to")
    HAND_IN = "hand-in", _("handed in a list")
    DECIDE = "decide", _("decided on")
    VERDICT = "verdict", _("gave a verdict on")
    CLOSE = "close", _("closed the review")
    REOPEN = "reopen", _("reopened the review")
    SIZE = "size", _("edited in the count")
    TERMS = "terms", _("changed the rules or cost of the count")
    SIGN = "sign", _("signed the count")
    MODEL = "model", _("changed the model for")
    SIGN_IN = "sign-in", _("signed in")
    LOCK_OUT = "lock-out", _("paused sign-in, after wrong passwords, for")
    INVITE = "invite", _("made an invitation link")
    RESET_LINK = "reset-link", _("made a password link for")
    MAKE_TOKEN = "make-token", _("made the token")
    REVOKE_TOKEN = "revoke-token", _("revoked the token")
    DELETE = "delete", _("deleted the project")
    RESTORE = "restore", _("restored the project")
    PURGE = "purge", _("purged the project")


class Event(models.Model):
    """Who changed what. Rows are only ever added."""

    project = models.ForeignKey(
        "annotation.Project", models.CASCADE, null=True, related_name="events"
    )
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    action = models.CharField(max_length=20, choices=Action.choices)
    subject = models.TextField(blank=True)
    requirement = models.ForeignKey(
        "annotation.Requirement", models.SET_NULL, null=True, related_name="+"
    )
    before = models.JSONField(default=list)
    after = models.JSONField(default=list)

    class Meta:
        ordering = ["-id"]


def record(action: Action, *, by: User | None, **details: Any) -> None:
    Event.objects.create(action=action, by=by, **details)
