"""What files and transactions share when a batch of a draft's rows is stored."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from annotation.batches import insert_rows
from annotation.documents.models import StoredPassage
from annotation.projects.models import Project
from annotation.review.functions.models import Evidence, Function, Origin, Support
from annotation.review.functions.support import update_support
from annotation.review.functions.values import module_text, name_columns
from annotation.review.signals import functions_named

if TYPE_CHECKING:
    from counting.draft.rows import DraftRow


class SourcePassage(NamedTuple):
    """A passage that the draft read."""

    passage_id: int
    text: str


class Candidate(NamedTuple):
    row: "DraftRow"
    is_perhaps: bool


@dataclass
class Drafting:
    """One draft on its way into the database."""

    project: Project
    sources: Sequence[SourcePassage]
    is_scored: bool
    """Nothing that people said of this project has shaped it."""
    adds_perhaps_only: bool
    """The review is finished, so what is new must not enter the count unasked."""
    stored_ids: set[int] = field(default_factory=set)
    """The functions that its rows have turned out to be, so far."""
    file_ids: dict[str, int] = field(default_factory=dict)
    """Those that are files, by their names in the draft."""
    named_ids: list[int] = field(default_factory=list)
    """Those that the latest batch made or renamed."""

    def store(self, pairs: Sequence[tuple[Candidate, Function | None]]) -> dict[int, "DraftRow"]:
        """Updates each function from its candidate, or makes one.

        Returns, by id, the rows of the functions whose names and uses the draft may set.
        """
        fillable: list[tuple[Function, DraftRow]] = []
        new = []
        named = []
        for candidate, known in pairs:
            function = known or Function(project=self.project, origin=Origin.DRAFT)
            if known is None:
                new.append(function)
            if function.is_untouched or not (function.drafted_name or function.verdict):
                fillable.append((function, candidate.row))
            changed = set_columns(function, self.columns(candidate, function))
            if known and changed:
                known.save(update_fields=changed)
            if "name" in changed:
                named.append(function)
        Function.objects.bulk_create(new)

        made = iter(new)
        rows = {}
        for candidate, known in pairs:
            function = known or next(made)
            rows[function.pk] = candidate.row
            if function.is_file:
                self.file_ids[candidate.row.name] = function.target_id or function.pk
        self.stored_ids.update(rows)
        untouched = {function.pk for function, _row in fillable if function.is_untouched}
        lost = {known.pk for _candidate, known in pairs if known and known.support == Support.LOST}
        self.store_evidence(rows, replacing=untouched, adding=lost)
        self.named_ids = [function.pk for function in named]
        return {function.pk: row for function, row in fillable}

    def end_batch(self, ids: Sequence[int]) -> None:
        """Call it once the batch's names and uses are stored too."""
        update_support(self.project, ids)
        if self.named_ids:
            functions_named.send(Function, project=self.project, function_ids=self.named_ids)

    def columns(self, candidate: Candidate, function: Function) -> dict[str, Any]:
        row = candidate.row
        columns: dict[str, Any] = {}
        # A row that is scored goes on showing what the scored draft said.
        follows = function.is_untouched and not function.is_scored
        if follows or not function.drafted_name or self.is_scored:
            columns["drafted_name"] = row.name
            columns["drafted_kind"] = row.kind.value
            columns["confidence"] = round(row.confidence, 3)
        if self.is_scored:
            columns["is_scored"] = not candidate.is_perhaps
        if not function.is_untouched:
            return columns
        was_counted = function.pk is not None and not function.is_perhaps
        is_held_back = self.adds_perhaps_only and not was_counted
        columns["is_perhaps"] = candidate.is_perhaps or is_held_back
        columns["module"] = module_text(row.module)
        columns["position"] = row.evidence[0].passage if row.evidence else len(self.sources)
        columns["fields"] = list(row.fields)
        if function.baseline_id is None:
            columns["kind"] = row.kind.value
            columns["owner"] = row.owner
        return columns | name_columns(row.name, row.kind, row.module)

    def store_evidence(
        self, rows: Mapping[int, "DraftRow"], *, replacing: set[int], adding: set[int]
    ) -> None:
        """A function that someone has acted on gets the draft's only if it has none, or lost it."""
        stored = defaultdict(list)
        for each in Evidence.objects.filter(function__in=rows):
            stored[each.function_id].append((each.passage_id, each.text, each.start))
        wanted = {pk: self.evidence_of(row) for pk, row in rows.items()}
        stale = [pk for pk in replacing if stored[pk] and stored[pk] != wanted[pk]]
        Evidence.objects.filter(function__in=stale).delete()
        for pk in stale:
            stored[pk] = []

        new = []
        for pk, places in wanted.items():
            if pk in adding or not stored[pk]:
                new += [(pk, *place, False, False) for place in places if place not in stored[pk]]
        # An import may have been undone since the draft read its passages.
        cited = StoredPassage.objects.filter(pk__in={passage_id for _pk, passage_id, *_ in new})
        present = set(cited.values_list("pk", flat=True))
        columns = ["function", "passage", "text", "start", "is_attached", "is_detached"]
        insert_rows(Evidence, columns, [each for each in new if each[1] in present])

    def evidence_of(self, row: "DraftRow") -> list[tuple[int, str, int | None]]:
        places = []
        for evidence in row.evidence:
            source = self.sources[evidence.passage]
            start = source.text.find(evidence.text)
            places.append((source.passage_id, evidence.text, start if start >= 0 else None))
        return places


def set_columns(function: Function, columns: Mapping[str, Any]) -> list[str]:
    """Sets the columns, and returns those that differed."""
    changed = [name for name, value in columns.items() if getattr(function, name) != value]
    for name in changed:
        setattr(function, name, columns[name])
    return changed
