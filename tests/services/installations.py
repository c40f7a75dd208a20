"""Fills an installation's tables, and describes them. It runs in `dex shell`."""

import json
from pathlib import Path

from django.apps import apps
from django.core.files.storage import default_storage
from django.db import transaction

from annotation.administration.tables import NOT_BACKED_UP
from annotation.administration.tidying import named_files
from tests.annotation.cast import Api, import_rows, labelled, make_cast
from tests.annotation.documents.story import mark, passage
from tests.annotation.permissions.test_routes import world_for


@transaction.atomic
def fill():
    """With whatever each room builds to try its routes on."""
    cast = make_cast()
    world_for(cast, cast.expert)
    import_rows(
        cast.other_project,
        labelled("𠮷田应导出[月度报表]。\r\n\u2028\\N 'x' %s", owner="李", area="北"),
    )
    marking = Api(cast.expert, cast.project)
    mark(marking, "out", passage(marking, "classified invoices"))
    return Api(cast.expert).ok("post", "/tokens", name="kept")["secret"]


def describe(path):
    models = apps.get_app_config("annotation").get_models(include_auto_created=True)
    models = [model for model in models if model._meta.model_name not in NOT_BACKED_UP]
    tables = {model.__name__: list(model._base_manager.order_by("pk").values()) for model in models}
    files = {name: default_storage.open(name).read().hex() for name in named_files(models)}
    Path(path).write_text(json.dumps({"files": files, **tables}, default=str))
