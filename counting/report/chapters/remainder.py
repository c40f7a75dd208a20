"""What the count assumes, leaves open, leaves out, and changes from its last version."""

from counting.audit import counted_under
from counting.exact import rounded
from counting.report.blocks import (
    Block,
    CellLine,
    Chapter,
    Column,
    Heading,
    Look,
    ReportParagraph,
    ReportRow,
    ReportTable,
)
from counting.report.content import Report
from counting.report.record import RecordedQuestion, Rejection
from counting.report.wording import cited
from extraction.messages import gettext as _


def assumptions(report: Report) -> Chapter:
    answered = [question for question in report.record.questions if question.answer]
    unanswered = [question for question in report.record.questions if not question.answer]
    blocks: list[Block] = [Heading(_("Assumptions"))]
    if text := report.notes.get("assumptions"):
        blocks.append(ReportParagraph(text))
    else:
        blocks.append(ReportParagraph(_("None are recorded."), Look.QUIET))
    if answered:
        blocks.append(Heading(_("Answered questions")))
        blocks.append(_questions(report, "answers", answered))
    blocks.append(Heading(_("Open questions")))
    if unanswered:
        blocks.append(ReportParagraph(_("The answers to these may change the size.")))
        blocks.append(_questions(report, "questions", unanswered))
    else:
        blocks.append(ReportParagraph(_("None are recorded."), Look.QUIET))
    return Chapter("assumptions", _("Assumptions and open questions"), blocks)


def _questions(report: Report, key: str, questions: list[RecordedQuestion]) -> ReportTable:
    rows = []
    for number, question in enumerate(questions, 1):
        lines = [CellLine(question.wording), CellLine(question.answer, Look.QUIET)]
        rows.append(ReportRow([str(number), lines, cited(report, question.citation)]))
    columns = [Column(_("No."), 0.9), Column(_("Question"), 5), Column(_("Source"), 5)]
    return ReportTable(key, columns, rows)


def changes_since_signing(report: Report) -> Chapter | None:
    if not report.differences:
        return None
    rows = []
    for what, how, effect in report.differences:
        signed_effect = f"{rounded(effect).normalize():+,f}" if effect else ""
        rows.append(ReportRow([what, how, signed_effect]))
    columns = [Column(_("What"), 3.5), Column(_("Difference"), 6), Column("FP", 1, is_number=True)]
    title = _("Differences from the last signed version")
    return Chapter("changes", title, [ReportTable("differences", columns, rows)])


def rejections(report: Report) -> Chapter | None:
    if not report.record.rejections:
        return None
    columns = [
        Column(_("No."), 0.9),
        Column(_("Name"), 3.5),
        Column(_("Proposed as"), 1.4),
        Column(_("Reason"), 5),
        Column(_("Source"), 6),
    ]
    rows = []
    for number, rejection in enumerate(report.record.rejections, 1):
        source = cited(report, rejection.citation)
        cells = (str(number), rejection.name, rejection.kind.value, _reason(rejection), source)
        rows.append(ReportRow(cells))
    return Chapter("rejected", _("Rejected items"), [ReportTable("rejections", columns, rows)])


def _reason(rejection: Rejection) -> list[CellLine]:
    part_of = counted_under(rejection.part_of)
    return [
        CellLine(rejection.reason.label),
        CellLine(part_of, Look.QUIET),
        CellLine(rejection.note, Look.QUIET),
    ]
