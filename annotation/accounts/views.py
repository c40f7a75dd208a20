from typing import Any

from django.conf import settings
from django.contrib.auth import views as auth
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from annotation.accounts import throttling
from annotation.accounts.endpoints import SignedIn
from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.accounts.services import note_sign_in, usual_expiry
from annotation.accounts.single_sign_on import connect_key
from annotation.web.pages import Context, page


class SignInForm(AuthenticationForm):
    request: HttpRequest

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        username = self.cleaned_data["username"]
        if not throttling.may_try(self.request, username):
            message = _(
                "Too many wrong passwords. Try again in %(minutes)s minutes,"
                " or ask for a password link."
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


class ChangePassword(auth.PasswordChangeView):
    request: SignedIn
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")

    def form_valid(self, form: PasswordChangeForm) -> HttpResponse:
        response = super().form_valid(form)
        record(Action.CHANGE_PASSWORD, by=self.request.user)
        return response


@page("accounts/account.html")
def account(request: SignedIn) -> Context:
    return {
        "tokens": request.user.tokens.all(),
        "usual_expiry": usual_expiry(),
        "has_sso": bool(settings.IDENTITY_PROVIDER),
        "connect_key": connect_key(request),
    }
