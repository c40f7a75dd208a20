from typing import Any, cast

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm, UserCreationForm
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from annotation.accounts import throttling
from annotation.accounts.invitations import accept_invitation, find_invitation
from annotation.accounts.models import User
from annotation.accounts.services import list_users, note_sign_in
from annotation.accounts.single_sign_on import connect_key
from annotation.web.pages import Context, SignedIn, page, paged


class SignInForm(AuthenticationForm):
    request: HttpRequest

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        username = self.cleaned_data["username"]
        if not throttling.may_try(self.request, username):
            message = _(
                "Too many wrong passwords. Try again in %(minutes)s minutes, or ask for a password link."
            )
            raise ValidationError(
                message, "throttled", {"minutes": throttling.WINDOW.seconds // 60}
            )
        try:
            return super().clean()
        except ValidationError:
            throttling.note_wrong_password(username)
            raise


class SignIn(auth.LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **context: Any) -> Context:
        is_new = not User.objects.filter(is_admin=True).exists()
        return super().get_context_data(
            **context, is_new=is_new, has_sso=bool(settings.IDENTITY_PROVIDER)
        )

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        note_sign_in(form.get_user())
        return super().form_valid(form)

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        status = 429 if form.has_error(NON_FIELD_ERRORS, "throttled") else 200
        return self.render_to_response(self.get_context_data(form=form), status=status)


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
    login(request, user)
    note_sign_in(user)
    return redirect("project", invitation.project_id) if invitation.project_id else redirect("home")


@page("accounts/account.html")
def account(request: SignedIn) -> Context:
    return {
        "tokens": request.user.tokens.all(),
        "has_sso": bool(settings.IDENTITY_PROVIDER),
        "connect_key": connect_key(request),
    }


@page("accounts/people.html")
def people(request: SignedIn) -> Context:
    return {"page": paged(request, list_users(request.user), 200)}
