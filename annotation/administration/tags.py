"""Gives a page the revision of anything that it edits. It is here since it draws on every room."""

from collections.abc import Callable
from typing import Any

from django import template

from annotation.accounts.parts import account_parts, name_parts
from annotation.counts.baselines.parts import verb_parts
from annotation.counts.parts import terms_parts
from annotation.counts.questions.parts import question_parts
from annotation.documents.imports.parts import reading_parts
from annotation.documents.passages.parts import passage_parts, section_parts
from annotation.labelling.parts import share_out_parts
from annotation.projects.parts import application_parts, guide_parts, project_parts, role_parts
from annotation.review.functions.parts import (
    decision_parts,
    function_parts,
    link_parts,
    place_parts,
    verdict_parts,
)
from annotation.training.parts import training_parts
from annotation.web.revisions import Parts, revision_of

register = template.Library()

PARTS_OF: dict[str, Callable[[Any], Parts]] = {
    "account": account_parts,
    "application": application_parts,
    "decision": decision_parts,
    "link": link_parts,
    "full-name": name_parts,
    "function": function_parts,
    "guide": guide_parts,
    "name": place_parts,
    "passage": passage_parts,
    "project": project_parts,
    "question": question_parts,
    "reading": reading_parts,
    "roles": role_parts,
    "section": section_parts,
    "share-out": share_out_parts,
    "terms": terms_parts,
    "training": lambda training: training_parts(training.recipe, training.live),
    "verdict": verdict_parts,
    "verbs": lambda application: verb_parts(application.verbs.all()),
}


@register.filter
def revision(edited: Any, kind: str) -> str:
    """For a `data-revision` on or around whatever sends the edit."""
    return revision_of(PARTS_OF[kind](edited))
