"""Proposes the file and the evidence of a transaction that a person named and no draft has."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from annotation.documents.models import StoredPassage
from annotation.documents.passages.queries import latest_versions
from annotation.projects.models import Project
from annotation.review.functions.journal import Journal
from annotation.review.functions.models import Evidence, Function, Use
from annotation.review.functions.support import follow_evidence, quotation
from annotation.review.functions.values import function_stem
from annotation.review.models import RIGHT_ROLES, Mention
from counting.functions import Kind
from counting.names import read_phrase, step_key
from counting.verbs import STANDARD_VERBS
from extraction.text import fold

MENTIONS_READ = 50


class ProposedGrounds(NamedTuple):
    uses: list[Use]
    evidence: list[Evidence]


def grounds_of(project: Project, transactions: Iterable[Function]) -> ProposedGrounds:
    """New rows: a use of the file that each names, and a passage with that file and its verb."""
    stems = {each: function_stem(read_phrase(each.name).stem, Kind.ILF) for each in transactions}
    files = {file.stem: file for file in project.functions.with_stems(stems.values())}
    grounds = ProposedGrounds([], [])
    for transaction, stem in stems.items():
        if file := files.get(stem):
            file_id = file.target_id or file.pk
            writes = transaction.kind == Kind.EI
            grounds.uses.append(Use(transaction=transaction, file_id=file_id, writes=writes))
            if evidence := passage_asking_for(project, transaction, file_id):
                grounds.evidence.append(evidence)
    return grounds


def give_grounds(
    journal: Journal, functions: Sequence[Function], *, with_evidence: bool = True
) -> None:
    """For functions that a person has just added. Those that have some already are left alone."""
    ids = [function.pk for function in functions if not function.is_file]
    bare = Function.objects.filter(pk__in=ids, evidence=None, uses=None)
    bare_ids = set(bare.order_by().values_list("pk", flat=True))
    transactions = [each for each in dict.fromkeys(functions) if each.pk in bare_ids]
    if not transactions:
        return
    grounds = grounds_of(journal.project, transactions)
    journal.create_all(grounds.uses)
    if with_evidence:
        journal.create_all(grounds.evidence)
        follow_evidence(journal, transactions)


def passage_asking_for(project: Project, transaction: Function, file_id: int) -> Evidence | None:
    phrase = read_phrase(transaction.name)
    step = step_key(phrase.verb, phrase.action)
    verbs = [
        verb for verb, action in STANDARD_VERBS.actions.items() if step_key(verb, action) == step
    ]
    if not phrase.verb or not verbs:
        return None
    # A verb in a sentence may have an ending, and lose its last "e" to it.
    starts = "|".join(re.escape(verb.removesuffix("e")) for verb in verbs)
    has_verb = re.compile(f"(?<![a-z])(?:{starts})").search
    mentions = Mention.objects.filter(name__file=file_id, name__role__in=RIGHT_ROLES)
    places = mentions.values_list("requirement", "requirement__text", "start")[:MENTIONS_READ]
    for row_id, text, start in places:
        if has_verb(fold(text)):
            current = StoredPassage.objects.filter(version__in=latest_versions(project))
            if passage := current.filter(requirement=row_id).first():
                words, begins = quotation(passage.text, start)
                return Evidence(function=transaction, passage=passage, text=words, start=begins)
    return None
