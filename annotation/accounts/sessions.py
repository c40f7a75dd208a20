"""Django's sessions and sign-in, with the two queries that start every request prepared."""

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models.functions import Now

from annotation.accounts.models import User
from annotation.prepared import Given, PreparedQuery

SESSION = PreparedQuery(Session.objects.filter(session_key=Given("key"), expire_date__gt=Now()))
ACTIVE_USER = PreparedQuery(User.objects.filter(pk=Given("id"), is_active=True).order_by())


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = SESSION.first(key=self.session_key)
        if session is None:
            self._session_key = None
        return session


class AccountBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return ACTIVE_USER.first(id=user_id)
