"""Proposes the grounds of a function that a person named and no draft has."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from annotation.documents.passages.named import passages_naming
from annotation.documents.passages.queries import latest_passages
from annotation.projects.models import Project
from annotation.review.functions.journal import Journal
from annotation.review.functions.matching import object_of, step_of
from annotation.review.functions.models import Evidence, Function, Use
from annotation.review.functions.support import MENTIONS_CITED, evidence_at, follow_evidence
from annotation.review.functions.values import function_stem
from annotation.review.models import RIGHT_ROLES, Mention
from counting.functions import Kind
from counting.names import read_phrase, step_key
from counting.verbs import STANDARD_VERBS
from extraction.text import fold

MENTIONS_READ = 50


class ProposedGrounds(NamedTuple):
    """Rows that are not stored yet."""

    uses: list[Use]
    evidence: list[Evidence]


def grounds_of(
    project: Project, functions: Sequence[Function], *, with_evidence: bool = True
) -> ProposedGrounds:
    """Proposes the passages that hold each function's name, and the file that a transaction names.

    A transaction that no passage names gets one that has its file and its verb.
    """
    uses = uses_by_name(project, [function for function in functions if not function.is_file])
    if not with_evidence:
        return ProposedGrounds(uses, evidence=[])
    evidence = evidence_by_name(project, functions)
    named_ids = {cited.function_id for cited in evidence}
    for use in uses:
        if use.transaction_id in named_ids:
            continue
        if asking := passage_asking_for(project, use.transaction, use.file_id):
            evidence.append(asking)
    return ProposedGrounds(uses, evidence)


def uses_by_name(project: Project, transactions: Sequence[Function]) -> list[Use]:
    """Proposes for each transaction a use of the file that is the object of its name."""
    file_stems = {
        transaction: function_stem(object_of(transaction.name), Kind.ILF)
        for transaction in transactions
    }
    files = {file.stem: file for file in project.functions.with_stems(file_stems.values())}
    uses = []
    for transaction, stem in file_stems.items():
        if stem in files:
            file_id = files[stem].target_id or files[stem].pk
            writes = transaction.kind == Kind.EI
            uses.append(Use(transaction=transaction, file_id=file_id, writes=writes))
    return uses


def evidence_by_name(project: Project, functions: Sequence[Function]) -> list[Evidence]:
    """Quotes the first passages that hold each function's name.

    A file that a requirement names is left out, since its mentions give it its evidence.
    """
    found = passages_naming(project, {function.name for function in functions})
    evidence = []
    for function in functions:
        places = found.get(function.name, [])
        if function.is_file and any(place.passage.requirement_id for place in places):
            continue
        for passage, start in places[:MENTIONS_CITED]:
            evidence.append(evidence_at(function.pk, passage, start))
    return evidence


def give_grounds(
    journal: Journal, functions: Sequence[Function], *, with_evidence: bool = True
) -> None:
    """Stores the proposed grounds of those functions that have none."""
    ids = [function.pk for function in functions]
    without_grounds = Function.objects.filter(pk__in=ids, evidence=None, uses=None)
    bare_ids = set(without_grounds.order_by().values_list("pk", flat=True))
    bare = [function for function in dict.fromkeys(functions) if function.pk in bare_ids]
    if not bare:
        return
    grounds = grounds_of(journal.project, bare, with_evidence=with_evidence)
    journal.create_all(grounds.uses)
    journal.create_all(grounds.evidence)
    cited_ids = {evidence.function_id for evidence in grounds.evidence}
    if cited_ids:
        follow_evidence(journal, [function for function in bare if function.pk in cited_ids])


def passage_asking_for(project: Project, transaction: Function, file_id: int) -> Evidence | None:
    """Quotes a passage that names the file and has a verb for what the transaction does."""
    if not read_phrase(transaction.name).verb:
        return None
    any_verb = verbs_of_step(step_of(transaction.name))
    if any_verb is None:
        return None
    mentions = Mention.objects.filter(name__file=file_id, name__role__in=RIGHT_ROLES)
    places = mentions.values_list("requirement", "requirement__text", "start")[:MENTIONS_READ]
    for row_id, text, start in places:
        if not any_verb.search(fold(text)):
            continue
        if passage := latest_passages(project).filter(requirement=row_id).first():
            return evidence_at(transaction.pk, passage, start)
    return None


@lru_cache(maxsize=1000)
def verbs_of_step(step: str) -> re.Pattern[str] | None:
    """Matches any standard verb for this step. None if there is no such verb."""
    actions = STANDARD_VERBS.actions
    verbs = [verb for verb, action in actions.items() if step_key(verb, action) == step]
    if not verbs:
        return None
    # A verb in a sentence may have an ending, and lose its last "e" to it.
    starts = "|".join(re.escape(verb.removesuffix("e")) for verb in verbs)
    return re.compile(f"(?<![a-z])(?:{starts})")
