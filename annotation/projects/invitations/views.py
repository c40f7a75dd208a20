from typing import Any, cast

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm, UserCreationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.accounts.services import note_sign_in
from annotation.projects.invitations.services import accept_invitation, find_invitation


class AccountForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username", "full_name"]
        labels = {"full_name": _("Full name, for the reports that you sign")}


@login_not_required
def join(request: HttpRequest, secret: str) -> HttpResponse:
    """The page of a link. It asks for a new password, for a new account, or only to join."""
    invitation = find_invitation(secret)
    posted = request.POST if request.method == "POST" else None
    form: Any = None
    if invitation.user:
        form = SetPasswordForm(invitation.user, posted)
    elif not (invitation.project and request.user.is_authenticated):
        form = AccountForm(posted)
    if posted is None or (form and not form.is_valid()):
        return render(request, "projects/join.html", {"form": form, "invitation": invitation})
    user = form.save(commit=False) if form else cast(User, request.user)
    accept_invitation(invitation=invitation, user=user)
    login(request, user)
    note_sign_in(user)
    if invitation.project_id:
        return redirect("project", invitation.project_id)
    return redirect("home")
