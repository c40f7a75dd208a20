"""What whoever shares out the work edits."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from annotation.labelling.progress import PersonProgress
from annotation.projects.models import Project
from annotation.web.revisions import EditablePart, Parts


def share_out_parts(project: Project, people: Iterable[PersonProgress] = ()) -> Parts:
    """Gives one part, whose value is the time of the last sharing out.

    The assignments themselves would not do: each finished row changes them.
    """
    shares = [f"{person.username} {person.assigned}" for person in people if person.assigned]
    wording = ", ".join(shares) or _("Nobody")
    return {"share-out": EditablePart(_("Assigned"), project.shared_out_at, wording)}
