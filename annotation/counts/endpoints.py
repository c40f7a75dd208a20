"""The base of the routes that edit the lines of a draft count."""

from typing import Any

from annotation.counts.parts import stored_parts
from annotation.projects.access import lock
from annotation.projects.endpoints import ProjectEndpoint
from annotation.web.revisions import Part, Parts


class LinesEndpoint(ProjectEndpoint):
    def stored_lines(self, **given: Any) -> Parts:
        """Reads all that people said, which costs less than working out which line a key names."""
        lock(self.project)
        parts: dict[str, Part] = {}
        for row in self.project.count_items.all():
            own = stored_parts(row, tuple(row.edits))
            parts |= own
            # Two functions may share a name, and a change to either one counts.
            if said := [part.value for part in own.values() if part.value]:
                parts[str(row.pk)] = Part("", said)
        return parts
