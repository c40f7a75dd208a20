"""The project's terms, from its labels, its suggestions and the experts' verdicts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from annotation.accounts.models import User
from annotation.projects.models import Project
from annotation.projects.sight import require_sight
from annotation.review.functions.queries import sees_blind_rows
from annotation.review.outcome import Outcome, names_of, outcomes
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
    """The requirements that name it, by their ids."""

    @property
    def names(self) -> list[str]:
        return [self.name, *self.aliases]

    def has(self, words: str) -> bool:
        return any(words in name_key(name) for name in self.names)

    @property
    def passages(self) -> list[MentioningRow]:
        return sorted(self.places.values(), key=lambda passage: passage.requirement.position)


def glossary(user: User, project: Project, *, q: str = "") -> list[GlossaryEntry]:
    """Gives the terms that have the words `q` in a name, the commonest first."""
    require_sight(user, project)
    names = names_of(project)
    rows: list[Outcome] = []
    for batch in outcomes(project, names):
        rows += batch
    if not sees_blind_rows(user, project):
        rows = [outcome for outcome in rows if not outcome.row.is_double]

    right_names = [name for name in names.values() if name.counts_as]
    file_names = {name.key: name.file.name for name in right_names if name.file}
    entries = entries_in(rows, file_names)
    for name in right_names:
        # No requirement need have an alias, as when a developer gave it.
        entry = entries.get(file_names[name.key])
        if entry and name.key not in map(name_key, entry.names):
            entry.aliases.append(name.text)

    words = name_key(q)
    matching = [entry for entry in entries.values() if entry.has(words)]
    return sorted(matching, key=lambda entry: -len(entry.places))


def entries_in(rows: Sequence[Outcome], file_names: Mapping[str, str]) -> dict[str, GlossaryEntry]:
    """Gathers the terms of these requirements, by name.

    `file_names` has the confirmed file's name for the key of each right name. Terms that an expert
    merged are therefore one entry.
    """
    entries: dict[str, GlossaryEntry] = {}
    for term in build_glossary([Record(outcome.row.text, outcome.spans) for outcome in rows]):
        spellings = [term.name, *term.aliases]
        confirmed = [file_names[key] for key in map(name_key, spellings) if key in file_names]
        name = confirmed[0] if confirmed else term.name
        entry = entries.setdefault(name, GlossaryEntry(name, is_confirmed=bool(confirmed)))
        entry.aliases += [text for text in spellings if name_key(text) != name_key(name)]
        for index, span in term.occurrences:
            row = rows[index].row
            entry.places.setdefault(row.pk, MentioningRow(row, [])).spans.append(span)
    return entries
