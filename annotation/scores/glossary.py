"""The project's terms, from its labels, its suggestions and the experts' verdicts."""

from dataclasses import dataclass, field

from annotation.accounts.models import User
from annotation.projects.models import Project
from annotation.projects.sight import require_sight
from annotation.review.outcome import names_of, outcomes
from annotation.review.queries import MentioningRow
from extraction.glossary import build_glossary
from extraction.records import Record
from extraction.text import name_key


@dataclass
class GlossaryEntry:
    name: str
    is_confirmed: bool
    aliases: list[str] = field(default_factory=list)
    places: dict[int, MentioningRow] = field(default_factory=dict)

    def has(self, words: str) -> bool:
        return any(words in name_key(name) for name in (self.name, *self.aliases))

    @property
    def passages(self) -> list[MentioningRow]:
        return sorted(self.places.values(), key=lambda passage: passage.requirement.position)


def glossary(user: User, project: Project, *, q: str = "") -> list[GlossaryEntry]:
    """Commonest first. Terms that an expert merged are one entry, under the confirmed name."""
    require_sight(user, project)
    names = names_of(project)
    right = [name for name in names.values() if name.counts_as]
    confirmed = {name.key: name.file.name for name in right if name.file}
    found = [outcome for batch in outcomes(project, names) for outcome in batch]
    entries: dict[str, GlossaryEntry] = {}
    for term in build_glossary([Record(outcome.row.text, outcome.spans) for outcome in found]):
        spellings = [term.name, *term.aliases]
        name = next(
            (confirmed[name_key(each)] for each in spellings if name_key(each) in confirmed), None
        )
        entry = entries.setdefault(
            name or term.name, GlossaryEntry(name or term.name, name is not None)
        )
        entry.aliases += [each for each in spellings if name_key(each) != name_key(entry.name)]
        for index, span in term.occurrences:
            entry.places.setdefault(index, MentioningRow(found[index].row, [])).spans.append(span)
    for alias in right:
        # No requirement need have an alias, as when a developer gave it.
        known = entries.get(confirmed[alias.key])
        if known and alias.key not in map(name_key, (known.name, *known.aliases)):
            known.aliases.append(alias.text)
    matching = [entry for entry in entries.values() if entry.has(name_key(q))]
    return sorted(matching, key=lambda entry: -len(entry.places))
