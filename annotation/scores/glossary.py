"""The project's terms, from its labels, its suggestions and the experts' verdicts."""

from dataclasses import dataclass, field

from annotation.accounts.models import User
from annotation.projects.models import Project
from annotation.projects.sight import require_sight
from annotation.review.outcome import outcomes
from annotation.review.queries import Passage
from extraction.glossary import build_glossary
from extraction.records import Record
from extraction.text import name_key


@dataclass
class Entry:
    name: str
    is_confirmed: bool
    aliases: list[str] = field(default_factory=list)
    places: dict[int, Passage] = field(default_factory=dict)

    @property
    def passages(self) -> list[Passage]:
        return sorted(self.places.values(), key=lambda passage: passage.requirement.position)


def glossary(user: User, project: Project, *, q: str = "") -> list[Entry]:
    """Commonest first. Terms that an expert merged are one entry, under the confirmed name."""
    require_sight(user, project)
    items = project.items.in_bulk()
    confirmed = {item.key: items[item.counts_as].name for item in items.values() if item.counts_as}
    found = [outcome for batch in outcomes(project, items) for outcome in batch]
    entries: dict[str, Entry] = {}
    for term in build_glossary([Record(outcome.row.text, outcome.spans) for outcome in found]):
        spellings = [term.name, *term.aliases]
        name = next(
            (confirmed[name_key(each)] for each in spellings if name_key(each) in confirmed), None
        )
        entry = entries.setdefault(name or term.name, Entry(name or term.name, name is not None))
        entry.aliases += [each for each in spellings if name_key(each) != name_key(entry.name)]
        for index, span in term.occurrences:
            entry.places.setdefault(index, Passage(found[index].row, [])).spans.append(span)
    words = name_key(q)
    matching = [
        each
        for each in entries.values()
        if any(words in name_key(name) for name in (each.name, *each.aliases))
    ]
    return sorted(matching, key=lambda entry: -len(entry.places))
