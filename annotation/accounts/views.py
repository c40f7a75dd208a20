from typing import Any, cast

from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm, UserCreationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from annotation.accounts.invitations import accept_invitation, find_invitation
from annotation.accounts.models import User
from annotation.accounts.services import list_users
from annotation.web.pages import Context, SignedIn, page, paged


class SignIn(auth.LoginView):
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **context: Any) -> Context:
        return super().get_context_data(**context, is_new=not User.objects.filter(is_admin=True).exists())


class AccountForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]


@login_not_required
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = find_invitation(secret)
    posted = request.POST if request.method == "POST" else None
    form: Any = None
    if invitation.user:
        form = SetPasswordForm(invitation.user, posted)
    elif not (invitation.project and request.user.is_authenticated):
        form = AccountForm(posted)
    if posted is None or (form and not form.is_valid()):
        return render(request, "accounts/join.html", {"form": form, "invitation": invitation})
    user = form.save(commit=False) if form else cast(User, request.user)
    accept_invitation(invitation=invitation, user=user)
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    return redirect("project", invitation.project_id) if invitation.project_id else redirect("home")


@page("accounts/account.html")
def account(request: SignedIn) -> Context:
    return {"tokens": request.user.tokens.all()}


@page("accounts/people.html")
def people(request: SignedIn) -> Context:
    return {"page": paged(request, list_users(request.user), 200)}
