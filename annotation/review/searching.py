"""The job that looks for names in a project's whole text. It reads outside the lock."""

from collections.abc import Sequence

from annotation.batches import update_columns
from annotation.documents.models import Requirement
from annotation.documents.names import locate_names
from annotation.jobs.running import Run
from annotation.projects.jobs.batching import in_batches, project_of
from annotation.projects.models import Project
from annotation.review.fairness import follow_judging
from annotation.review.functions.models import Evidence
from annotation.review.functions.support import first_mentions, update_support
from annotation.review.models import FROM_SEARCH, Mention, Name, NameRole, is_mentioned
from annotation.review.naming import find_or_make_names, search_if_unseen, store_matches
from extraction.text.names import other_spellings


def search(run: Run) -> None:
    """Finds the names that are due in the text, and gives their files evidence and support."""
    project = project_of(run)
    due = list(project.names.filter(is_search_due=True))
    if not due:
        return
    store_mentions(run, due)
    aliases = add_spellings(run)
    if aliases:
        store_mentions(run, [alias for alias in aliases if alias.is_search_due])
    in_batches(run, [*due, *aliases], lambda names: follow_search(project, names))


def add_spellings(run: Run) -> list[Name]:
    """Gives a person's "record set" the alias "record sets", if the text has only that."""
    project = project_of(run)
    given = project.names.filter(is_search_due=True, role=NameRole.NAME, file__drafted_name="")
    file_ids: dict[str, int] = {}
    for text, file_id in given.filter(~is_mentioned()).values_list("text", "file"):
        file_ids |= dict.fromkeys(other_spellings(text), file_id)
    if not file_ids:
        return []
    # With the other names, so that "box" is not found in "storage box".
    known = project.names.values_list("text", flat=True)
    found = locate_names(project.requirements.current(), [*file_ids, *known])
    written: set[str] = set()
    for keys_by_span in found.values():
        written.update(keys_by_span.values())
    aliases: list[Name] = []

    def write(keys: Sequence[str]) -> None:
        files = project.functions.filter(target=None).in_bulk([file_ids[key] for key in keys])
        wanted = [key for key in keys if file_ids[key] in files]
        names = find_or_make_names(project, wanted).values()
        loose = [name for name in names if name.file_id is None]
        places = {name.pk: [file_ids[name.key], NameRole.ALIAS.value] for name in loose}
        update_columns(Name, ["file_id", "role"], places)
        search_if_unseen(places)
        aliases.extend(Name.objects.filter(pk__in=places))

    in_batches(run, sorted(written & file_ids.keys()), write)
    return aliases


def store_mentions(run: Run, names: Sequence[Name]) -> None:
    """Stores a mention wherever the text has one of the names, unless a search has already."""
    found = locate_names(project_of(run).requirements.current(), [name.text for name in names])
    name_ids = {name.key: name.pk for name in names}

    def write(ids: Sequence[int]) -> None:
        # Rows and names may have changed since they were read.
        rows = Requirement.objects.filter(pk__in=ids).current()
        wanted = {pk: dict(found[pk]) for pk in rows.values_list("pk", flat=True)}
        for mention in Mention.objects.filter(FROM_SEARCH, requirement__in=wanted):
            keys = wanted[mention.requirement_id]
            if mention.span in keys and name_ids.get(keys[mention.span]) == mention.name_id:
                del keys[mention.span]
        named: set[int] = set()
        for keys in wanted.values():
            named.update(name_ids[key] for key in keys.values() if key in name_ids)
        still_searched = Name.objects.filter(pk__in=named, is_searched=True)
        store_matches(wanted, dict(still_searched.values_list("key", "pk")))

    in_batches(run, list(found), write)


def follow_search(project: Project, searched: Sequence[Name]) -> None:
    """Marks the names as searched, and updates what follows from their new mentions."""
    name_ids = [name.pk for name in searched]
    names = Name.objects.filter(pk__in=name_ids)
    names.update(is_search_due=False)
    # A name that is only looked for while nothing marks it says nothing of those rows.
    follow_judging(name_ids=[name.pk for name in searched if not name.is_bare])
    file_ids = set(names.exclude(file=None).values_list("file", flat=True))
    Evidence.objects.bulk_create(first_mentions(project, file_ids))
    update_support(project, file_ids)
