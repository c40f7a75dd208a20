"""What must be settled before a review is closed or its count is signed."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotation.labelling.opinions import unsettled_rows
from annotation.projects.jobs.services import jobs_to_show, why_busy
from annotation.projects.models import DraftState, Project
from annotation.review.functions.models import SET_ASIDE, FunctionQuerySet
from annotation.review.functions.queries import only_in_blind_rows


def why_unreviewed(project: Project) -> str:
    """Says what keeps the review from being closed, if anything."""
    if busy := why_busy(project):
        return busy
    if jobs_to_show(project).filter(kind="draft").exists():
        return _("DEX is still drafting the count. Wait until it has finished.")
    if unsettled := unsettled_rows(project):
        return unsettled
    files = project.functions.files().waiting()
    if hidden := why_hidden(project, files):
        return hidden
    if waiting := files.count():
        message = ngettext(
            "%(count)s file has no verdict yet.", "%(count)s files have no verdict yet.", waiting
        )
        return message % {"count": waiting}
    if has_undrafted_names(project):
        return _("Some less likely files have no verdict. Judge them, or draft the count.")
    return ""


def has_undrafted_names(project: Project) -> bool:
    """Whether a project from before stored drafts has open names that no draft has weighed."""
    if project.draft_state != DraftState.ON_REQUEST:
        return False
    unjudged = project.functions.files().filter(verdict="", is_perhaps=True)
    return unjudged.exclude(support__in=SET_ASIDE).exists()


def why_uncounted(project: Project) -> str:
    """Says what in the review keeps the count from being signed, if anything."""
    if unreviewed := why_unreviewed(project):
        return unreviewed
    if not project.functions.counted().exists():
        return _("There is nothing to count yet.")
    if hidden := why_hidden(project, project.functions.waiting()):
        return hidden
    if waiting := project.functions.waiting().count():
        message = ngettext(
            "%(count)s transaction has no verdict yet.",
            "%(count)s transactions have no verdict yet.",
            waiting,
        )
        return message % {"count": waiting}
    return ""


def why_hidden(project: Project, waiting: FunctionQuerySet) -> str:
    """Says so if any of the waiting functions is hidden from experts by double labelling."""
    if project.double_share and waiting.filter(only_in_blind_rows()).exists():
        return _(
            "Some functions are hidden, since their requirements are labelled blind."
            " Finish those, or turn double labelling off."
        )
    return ""
