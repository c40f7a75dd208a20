"""What files and transactions share when a batch of a draft's rows is stored."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from annotation.batches import insert_rows, save_changes
from annotation.documents.models import StoredPassage
from annotation.projects.models import Project
from annotation.review.functions.elements import recount_references
from annotation.review.functions.models import Evidence, Function, Origin, Support
from annotation.review.functions.support import EvidencePlace, update_support
from annotation.review.functions.values import module_text, name_columns, set_columns
from annotation.review.signals import functions_named

if TYPE_CHECKING:
    from counting.draft.rows import DraftRow


class SourcePassage(NamedTuple):
    """A passage that the draft read."""

    passage_id: int
    text: str


class Candidate(NamedTuple):
    """A row of the draft, and whether it is among the less likely ones."""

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
        stored: list[tuple[Function, DraftRow]] = []
        fillable = []
        named = []
        changes: dict[Function, set[str]] = defaultdict(set)
        for candidate, known in pairs:
            function = known or Function(project=self.project, origin=Origin.DRAFT)
            stored.append((function, candidate.row))
            if takes_drafted_lists(function):
                fillable.append((function, candidate.row))
            changed = set_columns(function, self.columns(candidate, function))
            if known:
                changes[known].update(changed)
            if "name" in changed:
                named.append(function)
        save_changes(changes)
        Function.objects.bulk_create(function for function, _row in stored if function.pk is None)

        for function, row in stored:
            self.stored_ids.add(function.pk)
            if function.is_file:
                self.file_ids[row.name] = function.target_id or function.pk
        self.named_ids = [function.pk for function in named]
        self.store_evidence(dict(stored))
        return {function.pk: row for function, row in fillable}

    def end_batch(self, ids: Sequence[int]) -> None:
        """Updates what follows from the batch's functions, once their names and uses are stored."""
        update_support(self.project, ids)
        # A file may have entered the count, or left it for the less likely ones.
        recount_references(ids)
        if self.named_ids:
            functions_named.send(Function, project=self.project, function_ids=self.named_ids)

    def columns(self, candidate: Candidate, function: Function) -> dict[str, Any]:
        """The columns that this draft may set, which are few once someone has acted on the row."""
        row = candidate.row
        columns: dict[str, Any] = {}
        # A row that is scored goes on showing what the scored draft said.
        follows_every_draft = function.is_untouched and not function.is_scored
        if follows_every_draft or not function.drafted_name or self.is_scored:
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

    def store_evidence(self, rows: Mapping[Function, "DraftRow"]) -> None:
        """Gives each function its row's evidence.

        One that someone has acted on gets it only if it has none, or has lost its support.
        """
        stored = defaultdict(list)
        cited = Evidence.objects.filter(function__in=[function.pk for function in rows])
        for function_id, *columns in cited.values_list("function", *EvidencePlace._fields):
            stored[function_id].append(EvidencePlace(*columns))

        replaced = []
        new = {}
        for function, row in rows.items():
            has = stored[function.pk]
            wanted = self.evidence_of(row)
            if has and has != wanted and function.is_untouched:
                replaced.append(function.pk)
                new[function.pk] = wanted
            elif not has or function.support == Support.LOST:
                new[function.pk] = [place for place in wanted if place not in has]
        Evidence.objects.filter(function__in=replaced).delete()
        insert_evidence(new)

    def evidence_of(self, row: "DraftRow") -> list[EvidencePlace]:
        places = []
        for evidence in row.evidence:
            source = self.sources[evidence.passage]
            places.append(EvidencePlace.find(evidence.text, source.passage_id, source.text))
        return places


def takes_drafted_lists(function: Function) -> bool:
    """Whether the draft may set a function's names and uses.

    It may if nobody has acted on the row, or if the row is new to drafts and has no verdict.
    """
    return function.is_untouched or not (function.drafted_name or function.verdict)


def insert_evidence(by_function: Mapping[int, Sequence[EvidencePlace]]) -> None:
    passage_ids: set[int] = set()
    for places in by_function.values():
        passage_ids.update(place.passage_id for place in places)
    # An import may have been undone since the draft read its passages.
    present = set(StoredPassage.objects.filter(pk__in=passage_ids).values_list("pk", flat=True))
    rows = []
    for pk, places in by_function.items():
        rows += [(pk, *place, False, False) for place in places if place.passage_id in present]
    columns = ["function", "passage", "text", "start", "is_attached", "is_detached"]
    insert_rows(Evidence, columns, rows)
