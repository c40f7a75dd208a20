"""What an expert edits in a document: the scope of a passage, or of all that a section holds."""

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from annotation.documents.models import StoredPassage
from annotation.documents.passages.display import ScopedSection
from annotation.documents.passages.scope import LONGEST_SUBJECT
from annotation.web.revisions import EditablePart, Parts


def passage_parts(passage: StoredPassage) -> Parts:
    label = Truncator(passage.text).chars(LONGEST_SUBJECT)
    wording = _("In scope") if passage.in_scope else _("Out of scope")
    return {f"passage:{passage.pk}": EditablePart(label, [passage.in_scope], wording)}


def section_parts(entry: ScopedSection) -> Parts:
    section = entry.section
    wording = _("Passages out of scope: %(count)s of %(total)s") % {
        "count": entry.out_of_scope,
        "total": section.last - section.first + 1,
    }
    return {f"section:{section.pk}": EditablePart(section.title, entry.left_out, wording)}
