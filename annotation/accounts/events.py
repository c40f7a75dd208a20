"""The log of who did what: each project's history, and the audit log."""

from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User


class Action(models.TextChoices):
    ROLES = "roles", _("set the roles of")
    REMOVE = "remove", _("removed from the team")
    CREATE = "create", _("created the project")
    SETTINGS = "settings", _("changed the settings")
    GUIDE = "guide", _("changed the labelling guide")
    OPT_OUT = "opt-out", _("kept the project out of training")
    OPT_IN = "opt-in", _("let models learn from the project")
    MOVE = "move", _("moved the project to the application")
    RENAME_APPLICATION = "rename-application", _("renamed the application")
    IMPORT_BASELINE = "import-baseline", _("imported a baseline for")
    UNDO_BASELINE = "undo-baseline", _("undid the import of a baseline for")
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
    MERGE = "merge", _("merged")
    LINK = "link", _("changed the link to the baseline of")
    SPLIT = "split", _("split")
    MOVE_NAME = "move-name", _("moved the name")
    CITE = "cite", _("changed the evidence of")
    KEEP = "keep", _("kept, in spite of a finding,")
    UNDO = "undo", _("undid the change to")
    REDO = "redo", _("redid the change to")
    DRAFT = "draft", _("asked for a new draft")
    ASK = "ask", _("asked the developers about")
    ANSWER = "answer", _("answered the question about")
    DISMISS = "dismiss", _("dismissed the question about")
    REOPEN_QUESTION = "reopen-question", _("reopened the question about")
    TERMS = "terms", _("changed the rules or cost of the count")
    PRICES = "prices", _("saved the price profile")
    REMOVE_PRICES = "remove-prices", _("removed the price profile")
    SIGN = "sign", _("signed the count")
    MODEL = "model", _("changed the model for")
    PIN = "pin", _("pinned a model version for")
    UNPIN = "unpin", _("released the pinned model version for")
    SIGN_IN = "sign-in", _("signed in")
    MAKE_ACCOUNT = "make-account", _("made their account")
    CONNECT = "connect", _("connected single sign-on to their account")
    SHUT = "shut", _("shut the account of")
    OPEN = "open", _("opened again the account of")
    CHANGE_PASSWORD = "change-password", _("changed their password")
    RESET_PASSWORD = "reset-password", _("chose a new password with a link from")
    SET_PASSWORD = "set-password", _("set, on the server, the password of")
    LOCK_OUT = "lock-out", _("paused sign-in, after wrong passwords, for")
    INVITE = "invite", _("made an invitation link")
    REVOKE_INVITATION = "revoke-invitation", _("revoked an invitation link")
    JOIN = "join", _("joined with an invitation link from")
    RESET_LINK = "reset-link", _("made a password link for")
    MAKE_TOKEN = "make-token", _("made the token")
    REVOKE_TOKEN = "revoke-token", _("revoked the token")
    DELETE = "delete", _("deleted the project")
    RESTORE = "restore", _("restored the project")
    PURGE = "purge", _("purged the project")


def action_choices() -> list[tuple[str, Any]]:
    """As a function, the choices stay out of migrations, so a new action needs none."""
    return list(Action.choices)


class Event(models.Model):
    """Who changed what. Rows are only ever added."""

    project = models.ForeignKey(
        "annotation.Project", models.CASCADE, null=True, related_name="events"
    )
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    action = models.CharField(max_length=20, choices=action_choices)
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
