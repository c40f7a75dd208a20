"""What each application has."""

from collections import defaultdict

from annotation.accounts.endpoints import SignedIn
from annotation.counts.baselines.access import get_application, require_keeper
from annotation.counts.baselines.verbs import verbs_of
from annotation.web.pages import Context, page
from counting.verbs import Action


@page("counts/verbs.html")
def verbs(request: SignedIn, application_id: int) -> Context:
    found = get_application(request.user, application_id)
    require_keeper(request.user, found)
    own, lists = set(found.verbs.values_list("verb", flat=True)), defaultdict(list)
    for verb, action in verbs_of(found.pk).actions.items():
        lists[action, verb in own].append(verb)
    return {
        "application": found,
        "lists": [(action, lists[action, True], lists[action, False]) for action in Action],
    }
