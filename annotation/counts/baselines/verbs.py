"""Each application's verb lists: the standard ones, with its team's changes."""

from functools import lru_cache

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.counts.baselines.access import require_keeper
from annotation.counts.baselines.models import VerbMeaning
from annotation.errors import Refused
from annotation.projects.models import Application
from annotation.projects.requests import request_redrafts
from counting.verbs import STANDARD_VERBS, Verbs
from extraction.text import name_key

MAX_VERBS = 2000


def verbs_of(application_id: int) -> Verbs:
    meanings = VerbMeaning.objects.filter(application=application_id)
    return _verbs(tuple(meanings.values_list("verb", "action")))


@lru_cache(maxsize=32)
def _verbs(meanings: tuple[tuple[str, str], ...]) -> Verbs:
    """Gives the same object for the same meanings, since `read_phrase` caches by that object."""
    return Verbs(dict(meanings)) if meanings else STANDARD_VERBS


@transaction.atomic
def set_meaning(*, expert: User, application: Application, verb: str, action: str) -> None:
    """Says what a verb does. An empty `action` gives it its standard meaning again."""
    require_keeper(expert, application)
    verb = name_key(verb)
    if not verb:
        raise Refused(_("Give a verb."))
    if not action:
        application.verbs.filter(verb=verb).delete()
    elif application.verbs.exclude(verb=verb).count() >= MAX_VERBS:
        raise Refused(
            _("An application can have %(limit)s verbs of its own at most.") % {"limit": MAX_VERBS}
        )
    else:
        application.verbs.update_or_create(verb=verb, defaults={"action": action})
    request_redrafts(application)
