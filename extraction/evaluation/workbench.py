"""An expert at the workbench, played from labelled records."""

from collections import defaultdict

from extraction.model import Reading
from extraction.precedents import LATEST, Precedent, anchors_in, precedents_in, reconsider
from extraction.records import Record, Suggestion


class Workbench:
    """Keeps and applies each project's precedents as the server does."""

    def __init__(self) -> None:
        self._precedents: dict[tuple[str, str], list[Precedent]] = defaultdict(list)

    def suggest(self, record: Record, reading: Reading) -> list[Suggestion]:
        precedents = []
        for anchor in anchors_in(record.text):
            precedents += self._precedents.get((record.project, anchor), [])[-LATEST:]
        return reconsider(record.text, reading.suggestions, reading.runners_up, precedents)

    def finish(self, record: Record, reading: Reading) -> None:
        """Gives the row its true labels, with nothing dismissed by hand."""
        candidates = [*reading.suggestions, *reading.runners_up]
        labels = record.spans or ()
        for precedent in precedents_in(record.text, labels, (), candidates, is_finished=True):
            self._precedents[record.project, precedent.anchor].append(precedent)
