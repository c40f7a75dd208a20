"""Gives a function another name. A file keeps its old one among its names."""

from django.utils.translation import gettext as _

from annotation.errors import Refused
from annotation.review.functions.journal import Journal
from annotation.review.functions.merging import Relation, merge_into
from annotation.review.functions.models import Function
from annotation.review.functions.placing import move_name
from annotation.review.functions.steps import require_open
from annotation.review.functions.values import name_columns
from annotation.review.models import Name, NameRole
from annotation.review.naming import find_or_make_name
from extraction.text import name_key


def rename(journal: Journal, function: Function, text: str) -> None:
    if not name_key(text):
        raise Refused(_("Give a name."))
    if function.is_file and name_key(text) != function.key:
        take_name(journal, function, find_or_make_name(journal.project, text))
    proposed = {"name": function.name} | function.proposed
    columns = name_columns(text, function.kind, function.modules)
    journal.update([function], proposed=proposed, **columns)


def take_name(journal: Journal, file: Function, name: Name) -> None:
    """Makes this the file's own name, and its old one an alias."""
    require_open(journal)
    if file.target_id:
        raise Refused(_("It has been merged. Take that back first."))
    other = name.file
    if other and name.role == NameRole.NAME:
        if other.is_counted or not other.is_untouched:
            message = _("“%(name)s” is another file. Merge the two instead.")
            raise Refused(message % {"name": other.name})
        # It was only a candidate, and the expert has just said that it is this file.
        merge_into(journal, [other], file, Relation.SAME)
        name.refresh_from_db()
    journal.update(Name.objects.filter(file=file, role=NameRole.NAME), role=NameRole.ALIAS)
    move_name(journal, name, file, NameRole.NAME)
