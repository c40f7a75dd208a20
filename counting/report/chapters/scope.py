"""What was counted and why, from which documents, and what was left out."""

from collections.abc import Iterator, Sequence

from counting.functions import Kind
from counting.report.blocks import (
    Block,
    Chapter,
    Column,
    Heading,
    Look,
    ReportParagraph,
    ReportRow,
    ReportTable,
)
from counting.report.content import Report
from counting.report.record import SCOPE_NOTES, SourceDocument
from counting.report.wording import listed, some_of
from extraction.messages import gettext as _

MOST_SECTIONS = 40


def chapter(report: Report) -> Chapter:
    blocks: list[Block] = []
    for key, label in SCOPE_NOTES.items():
        blocks.append(Heading(_(label)))
        if text := report.notes.get(key):
            blocks.append(ReportParagraph(text))
        else:
            blocks.append(ReportParagraph(_("The analyst has not stated this."), Look.QUIET))
    blocks += _outside_files(report)
    if report.record.documents:
        blocks += _documents_counted(report.record.documents)
        blocks += _left_out(report.record.documents)
    return Chapter("scope", _("Purpose, scope and boundary"), blocks)


def _outside_files(report: Report) -> Iterator[Block]:
    by_owner: dict[str, list[str]] = {}
    for function in report.count.functions:
        if function.kind is Kind.EIF:
            owner = function.owner or _("Not named")
            by_owner.setdefault(owner, []).append(function.name)
    if by_owner:
        columns = [Column(_("Owning system"), 3), Column(_("Data that is read from it (EIF)"), 7)]
        rows = [ReportRow([owner, listed(names)]) for owner, names in by_owner.items()]
        yield ReportTable("outside-files", columns, rows)


def _documents_counted(documents: Sequence[SourceDocument]) -> Iterator[Block]:
    yield Heading(_("Documents counted"))
    columns = [
        Column(_("Document"), 5),
        Column(_("Version"), 1.2, is_number=True),
        Column(_("Date"), 1.7, is_number=True),
        Column(_("Passages"), 1.4, is_number=True),
        Column(_("Left out"), 1.4, is_number=True),
    ]
    yield ReportTable("documents", columns, [_document_row(document) for document in documents])


def _left_out(documents: Sequence[SourceDocument]) -> Iterator[Block]:
    yield Heading(_("What was left out"))
    if not any(document.passages_left_out for document in documents):
        yield ReportParagraph(_("Every passage of the documents is in scope."))
        return
    yield ReportParagraph(
        _("Nothing was counted from the passages that are marked as out of scope.")
    )
    rows = [
        ReportRow([document.name, some_of(document.left_out, MOST_SECTIONS)])
        for document in documents
        if document.left_out
    ]
    if rows:
        columns = [Column(_("Document"), 3), Column(_("Sections that are left out whole"), 7)]
        yield ReportTable("left-out", columns, rows)


def _document_row(document: SourceDocument) -> ReportRow:
    passages = (f"{document.passages:,}", f"{document.passages_left_out:,}")
    return ReportRow([document.name, str(document.version), document.date, *passages])
