"""An expert attaches evidence to a function, or detaches it."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.documents.models import StoredPassage
from annotation.documents.passages.queries import latest_passages
from annotation.errors import Gone, Refused
from annotation.projects.models import Project, Role
from annotation.review.functions.journal import Journal
from annotation.review.functions.models import Evidence, Function
from annotation.review.functions.steps import chosen_functions, undoable
from annotation.review.functions.support import follow_evidence, quotation


@undoable(Action.CITE, Role.EXPERT)
def attach(journal: Journal, *, function: int, **place: Any) -> None:
    """Makes a `passage`, or its words from `start` to `end`, evidence of the function."""
    (chosen,) = chosen_functions(journal, [function])
    cite(journal, chosen, **place)


def current_passage(project: Project, passage_id: int) -> StoredPassage:
    """The passage with this id, which must be in a document's latest version."""
    passage = latest_passages(project).filter(pk=passage_id).first()
    if passage is None:
        raise Gone(_("The document has changed. Load the page again."))
    return passage


def cite(
    journal: Journal,
    function: Function,
    *,
    passage: int,
    start: int | None = None,
    end: int | None = None,
) -> None:
    """Attaches the words as evidence. With no `start` and `end`, it quotes the opening."""
    stored = current_passage(journal.project, passage)
    if start is None or end is None:
        text, start = quotation(stored.text, 0)
    else:
        text = stored.text[start:end]
    if not text.strip():
        raise Refused(_("Choose some words of the passage."))

    known = Evidence.objects.filter(function=function, passage=stored, text=text).first()
    if known and not known.is_detached:
        return
    if known:
        journal.update([known], is_detached=False, is_attached=True)
    else:
        journal.create(
            Evidence(function=function, passage=stored, text=text, start=start, is_attached=True)
        )
    journal.touch([function], "evidence")
    follow_evidence(journal, [function])


@undoable(Action.CITE, Role.EXPERT)
def detach(journal: Journal, *, function: int, evidence: int) -> None:
    """Takes evidence away. Its row stays, so that no draft proposes it again."""
    (chosen,) = chosen_functions(journal, [function])
    cited = get_object_or_404(chosen.evidence, pk=evidence)
    if not cited.is_detached:
        journal.update([cited], is_detached=True)
        journal.touch([chosen], "evidence")
        follow_evidence(journal, [chosen])
