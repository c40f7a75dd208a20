"""Past DF names and business words.

Lead experts see them all; other experts see their own project's.
"""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from annotation.accounts.access import require_lead
from annotation.accounts.models import User
from annotation.documents.names import require_names
from annotation.projects.access import require_role
from annotation.projects.models import Project, Role
from annotation.projects.requests import request_retrain
from annotation.training.models import DictionaryEntry, EntryKind
from extraction.text import detect_language, name_key

# A project that opts out of training keeps its names to itself.
SHARED = Q(project=None) | Q(project__trains=True)


def require_dictionary_keeper(user: User, project: Project | None) -> None:
    """A project's experts keep its entries, and lead experts the shared ones."""
    if project:
        require_role(user, project, Role.EXPERT)
    else:
        require_lead(user)


def list_entries(
    user: User, project: Project | None, *, kind: str = "", q: str = ""
) -> QuerySet[DictionaryEntry]:
    require_dictionary_keeper(user, project)
    entries = DictionaryEntry.objects.filter(
        Q(project=project) if project else SHARED, key__contains=name_key(q)
    )
    return entries.filter(kind=kind) if kind else entries


def entries_to_learn(language: str) -> list[DictionaryEntry]:
    """The entries that a retrain may use, each word or name once."""
    entries = DictionaryEntry.objects.filter(SHARED, language=language)
    distinct = {(entry.kind, entry.key): entry for entry in entries}
    return list(distinct.values())


def store_entries(
    texts: Iterable[str], *, kind: str, project: Project | None, is_reviewed: bool = False
) -> None:
    """Stores the texts that the dictionary lacks, and asks for their languages to retrain."""
    known = DictionaryEntry.objects.filter(project=project, kind=kind).values_list("key", flat=True)
    new = {name_key(text): text for text in texts}
    entries = [
        DictionaryEntry(
            kind=kind,
            text=new[key],
            key=key,
            language=detect_language(key),
            project=project,
            is_reviewed=is_reviewed,
        )
        for key in sorted(new.keys() - set(known))
    ]
    DictionaryEntry.objects.bulk_create(entries, batch_size=1000)
    if project is None or project.trains:
        request_retrain({entry.language for entry in entries})


@transaction.atomic
def add_to_dictionary(*, user: User, project: Project | None, kind: str, texts: list[str]) -> None:
    require_dictionary_keeper(user, project)
    require_names(texts)
    store_entries(texts, kind=kind, project=project)


@transaction.atomic
def remove_from_dictionary(*, user: User, project: Project | None, entry_id: int) -> None:
    entry = get_object_or_404(list_entries(user, project), pk=entry_id)
    entry.delete()
    if project is None or project.trains:
        request_retrain([entry.language])


def add_reviewed_names(project: Project, names: Iterable[str]) -> None:
    store_entries(names, kind=EntryKind.NAME, project=project, is_reviewed=True)


def remove_reviewed_names(project: Project) -> None:
    entries = project.dictionary.filter(is_reviewed=True)
    if project.trains:
        request_retrain(set(entries.values_list("language", flat=True)))
    entries.delete()
