"""Makes the row for a name, and looks for that name in the text."""

from collections.abc import Collection, Iterable, Mapping

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from annotation.batches import batches, insert_rows
from annotation.documents.models import RequirementQuerySet
from annotation.documents.names import can_be_name, locate_names
from annotation.errors import Refused
from annotation.prepared import Given, GivenTexts, PreparedQuery
from annotation.projects.jobs.batching import do_or_enqueue
from annotation.projects.models import Project
from annotation.review.functions.models import FunctionQuerySet
from annotation.review.models import FROM_SEARCH, Mention, Name
from extraction.records import MAX_NAME_LENGTH, Span
from extraction.text import name_key

NAMES_WITH_KEYS = PreparedQuery(
    Name.objects.filter(project=Given("project"), key__in=GivenTexts("keys"))
)


def require_name(text: str) -> None:
    """Refuses a text that cannot be a name."""
    if not can_be_name(" ".join(text.split())):
        raise Refused(_("A name must have 1 to %(limit)s characters.") % {"limit": MAX_NAME_LENGTH})


def find_or_make_names(project: Project, texts: Iterable[str]) -> dict[str, Name]:
    """The name for each text, by key; made if the project has none."""
    wanted: dict[str, str] = {}
    for text in texts:
        require_name(text)
        wanted.setdefault(name_key(text), " ".join(text.split()))
    names = {}
    for keys in batches(wanted):
        for name in NAMES_WITH_KEYS.all(project=project.pk, keys=keys):
            names[name.key] = name
    new = []
    for key, text in wanted.items():
        if key not in names:
            names[key] = Name(project_id=project.pk, text=text, key=key)
            new.append(names[key])
    Name.objects.bulk_create(new)
    return names


def find_or_make_name(project: Project, text: str) -> Name:
    return find_or_make_names(project, [text])[name_key(text)]


def search_if_unseen(name_ids: Collection[int]) -> None:
    """Marks those that nothing mentions as due to be looked for. Call `request_search` next."""
    for ids in batches(name_ids):
        unseen = Name.objects.filter(pk__in=ids, mentions=None, is_searched=False)
        unseen.update(is_searched=True, is_search_due=True)


def request_search(project: Project) -> None:
    """Has the whole text searched for the names that are due."""
    do_or_enqueue("search", project.pk, project=project)


def request_search_if_due(project: Project) -> None:
    if project.names.filter(is_search_due=True).exists():
        request_search(project)


def search_for(names: Collection[Name], rows: RequirementQuerySet) -> None:
    """Stores where these rows hold the names. To search a whole project, use `request_search`."""
    if names:
        found = locate_names(rows, [name.text for name in names])
        store_matches(found, {name.key: name.pk for name in names})


def store_matches(found: Mapping[int, Mapping[Span, str]], name_ids: Mapping[str, int]) -> None:
    """Stores as mentions what `locate_names` found. `name_ids` goes by key."""
    matches = []
    for row_id, keys in found.items():
        for span, key in keys.items():
            if key in name_ids:
                matches.append((name_ids[key], row_id, span.start, span.end, False))
    insert_rows(Mention, ["name", "requirement", "start", "end", "is_labelled"], matches)


def idle_names(name_ids: Collection[int]) -> list[Name]:
    """Those that are in no file, label, suggestion, list or comment, such as a typo."""
    is_marked = Exists(Mention.objects.filter(name=OuterRef("pk")).exclude(FROM_SEARCH))
    idle: list[Name] = []
    for ids in batches(name_ids):
        unclaimed = Name.objects.filter(pk__in=ids, file=None, is_listed=False, is_placed=False)
        idle += unclaimed.filter(~is_marked, comments=None)
    return idle


def drop_idle_names(name_ids: Collection[int]) -> None:
    for names in batches(idle_names(name_ids)):
        Name.objects.filter(pk__in=[name.pk for name in names]).delete()


def delete_functions(functions: FunctionQuerySet) -> None:
    """Deletes them, and those of their names that nothing else keeps."""
    names = Name.objects.filter(file__in=functions)
    name_ids = list(names.values_list("pk", flat=True))
    names.update(file=None, role="")
    functions.delete()
    drop_idle_names(name_ids)
