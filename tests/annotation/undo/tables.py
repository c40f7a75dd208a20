"""Everything that the database holds, as values that can be compared."""

from collections import Counter

from django.apps import apps

from annotation.documents.labels.models import Annotation
from annotation.projects.models import Project
from annotation.review.functions.models import Function
from annotation.review.models import Name
from annotation.scores.figures import figures_of

# Kept scores are stamped with the last event, so the scores themselves are compared instead.
HISTORY = {"Event", "Job", "Worker", "KeptScores", "Step"}
# These only say that something has changed since it was read.
COUNTERS = {"revision", "undone_revision", "scoped_at", "placed_in_id"}
# Their rows are made again as needed, so they go by what they say and not by their ids.
REMADE = {"Label", "Hold", "Mention", "Name", "StoredPrecedent"}
REMADE |= {"Function", "Use", "Evidence"}
# A row of it is only an id, which counts for nothing until a layer says what it is.
IDS = {"BaselineFunction"}


def every_table():
    names = dict(Name.objects.values_list("pk", "key"))
    functions = dict(Function.objects.values_list("pk", "key"))
    keys = dict.fromkeys(["item_id", "name_id"], names)
    keys |= dict.fromkeys(["function_id", "file_id", "transaction_id"], functions)
    tables = {"scores": Counter(repr(figures_of(project)) for project in Project.objects.all())}
    for model in apps.get_app_config("annotation").get_models():
        if model.__name__ not in HISTORY | IDS:
            tables[model.__name__] = Counter(map(repr, rows_of(model, keys)))
    return tables


def rows_of(model, keys):
    rows = model._base_manager.all()
    if model.__name__ == "Import":
        rows = rows.exclude(state="undone")
    # A layer that was taken off is deleted after the commit, which these tests never make.
    if model.__name__ == "BaselineLayer":
        rows = rows.exclude(place=None)
    if model.__name__ in ("BaselineEntry", "BaselineName"):
        rows = rows.exclude(layer__place=None)
        keys = {}
    for row in rows.values():
        if model.__name__ in REMADE:
            del row["id"]
        for column, known in keys.items():
            if row.get(column):
                row[column] = known[row[column]]
        yield {name: value for name, value in row.items() if name not in COUNTERS}


def differences(before, after):
    changed = [name for name in before if before[name] != after[name]]
    lines = []
    for name in changed:
        lines += [f"{name} lost {row}" for row in before[name] - after[name]]
        lines += [f"{name} gained {row}" for row in after[name] - before[name]]
    return "\n".join(lines)


def authors(project):
    shared = Annotation.objects.filter(requirement__project=project, is_blind=False)
    return dict(shared.values_list("requirement__text", "author__username"))
