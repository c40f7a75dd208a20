from django.contrib.auth.views import LogoutView, PasswordChangeView
from django.urls import path, reverse_lazy

from annotation.accounts import api as endpoints
from annotation.accounts import single_sign_on, views

change_password = PasswordChangeView.as_view(
    template_name="accounts/password.html", success_url=reverse_lazy("account")
)

pages = [
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sso/", single_sign_on.start, name="sso"),
    path("sso/return/", single_sign_on.finish, name="sso-return"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("join/<slug:secret>/", views.join, name="join"),
    path("account/", views.account, name="account"),
    path("account/password/", change_password, name="password"),
    path("people/", views.people, name="people"),
]
api = [
    path("me", endpoints.Me.as_view(), name="me"),
    path("tokens", endpoints.Tokens.as_view(), name="tokens"),
    path("tokens/<int:token_id>", endpoints.OneToken.as_view(), name="token"),
    path("users", endpoints.Users.as_view(), name="users"),
    path("users/<int:user_id>", endpoints.OneUser.as_view(), name="user"),
    path(
        "users/<int:user_id>/password-link", endpoints.PasswordLink.as_view(), name="password-link"
    ),
    path("invitations", endpoints.Invitations.as_view(), name="invitations"),
    path(
        "projects/<int:project_id>/invitations",
        endpoints.ProjectInvitations.as_view(),
        name="project-invitations",
    ),
    path(
        "projects/<int:project_id>/invitations/<int:invitation_id>",
        endpoints.ProjectInvitation.as_view(),
        name="project-invitation",
    ),
]
