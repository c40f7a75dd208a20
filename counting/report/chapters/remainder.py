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
from counting.report.record import MergedItem, RecordedQuestion, Rejection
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


def uncounted_items(report: Report) -> Chapter | None:
    """Lists what was proposed and has no row of its own in the count, with what became of it."""
    rejections = report.record.rejections
    merges = report.record.merges or ()
    if not rejections and not merges:
        return None
    columns = [
        Column(_("No."), 0.9),
        Column(_("Name"), 3.5),
        Column(_("Proposed as"), 1.7),
        Column(_("Reason"), 4.7),
        Column(_("Source"), 6),
    ]
    counted_names = {function.name for function in report.count.functions}
    items: list[Rejection | MergedItem] = [*rejections, *merges]
    rows = []
    for number, item in enumerate(items, 1):
        reason = _reason(item, counted_names)
        source = cited(report, item.citation)
        rows.append(ReportRow([str(number), item.name, item.kind.value, reason, source]))
    title = _("Rejected and merged items") if merges else _("Rejected items")
    return Chapter("rejected", title, [ReportTable("rejections", columns, rows)])


def _reason(item: Rejection | MergedItem, counted_names: set[str]) -> list[CellLine]:
    if isinstance(item, Rejection):
        reason = item.reason.label
        target = item.part_of
    elif item.is_misnamed:
        reason = _("The same function, under a wrong name")
        target = item.into
    else:
        reason = _("The same function")
        target = item.into
    return [
        CellLine(reason),
        CellLine(_where_it_went(target, counted_names), Look.QUIET),
        CellLine(item.note, Look.QUIET),
    ]


def _where_it_went(target: str, counted_names: set[str]) -> str:
    if target and target not in counted_names:
        return _("Merged into “%(name)s”, which is not counted") % {"name": target}
    return counted_under(target)
