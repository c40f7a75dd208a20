"""What an expert chooses about how a file is read."""

from django.utils.translation import gettext_lazy as _

from annotation.documents.models import Import
from annotation.web.revisions import EditablePart, Parts

CHOICES = {
    "encoding": _("Encoding"),
    "delimiter": _("Delimiter"),
    "sheet": _("Sheet"),
    "header_row": _("Header row"),
    "text_column": _("Text"),
    "title_column": _("Title"),
    "id_column": _("Id"),
    "names_column": _("DF names"),
    "module_columns": _("Module"),
    "labels": _("Labels that mean DF"),
    "empty_means_no_df": _("An empty label means that the row has no DF"),
}


def reading_parts(upload: Import) -> Parts:
    """The choices of how a file is read.

    Sections are left out: a request names only those that it marks, so they always merge.
    """
    document = upload.document
    shown = document.name if document else _("A new document")
    parts = {"document": EditablePart(_("Import as"), upload.document_id, shown)}
    for name, label in CHOICES.items():
        value = upload.options.get(name)
        wording = ", ".join(value) if isinstance(value, list) else None
        parts[name] = EditablePart(label, value, wording)
    return parts
