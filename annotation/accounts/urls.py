from django.contrib.auth.views import LogoutView
from django.urls import path

from annotation.accounts import api as endpoints
from annotation.accounts import single_sign_on, views

pages = [
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sso/", single_sign_on.start, name="sso"),
    path("sso/return/", single_sign_on.finish, name="sso-return"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", views.account, name="account"),
    path("account/password/", views.ChangePassword.as_view(), name="password"),
]
api = [
    path("me", endpoints.Me.as_view(), name="me"),
    path("tokens", endpoints.Tokens.as_view(), name="tokens"),
    path("tokens/<int:token_id>", endpoints.OneToken.as_view(), name="token"),
]
