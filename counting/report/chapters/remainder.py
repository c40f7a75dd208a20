"""What the count assumes, leaves open, leaves out, and changes from its last version."""

from counting.exact import rounded
from counting.report.blocks import (
    Block,
    Chapter,
    Column,
    Heading,
    Line,
    Look,
    Paragraph,
    Row,
    Table,
)
from counting.report.content import Report
from counting.report.record import Rejection
from counting.report.wording import cited
from extraction.messages import gettext as _


def assumptions(report: Report) -> Chapter:
    blocks: list[Block] = [Heading(_("Assumptions"))]
    if text := report.notes.get("assumptions"):
        blocks.append(Paragraph(text))
    else:
        blocks.append(Paragraph(_("None are recorded."), Look.QUIET))
    blocks.append(Heading(_("Open questions")))
    rows = [
        Row([str(number), question.text, cited(report, question.citation)])
        for number, question in enumerate(report.record.questions, 1)
    ]
    if rows:
        columns = [Column(_("No."), 0.9), Column(_("Question"), 5), Column(_("Source"), 5)]
        blocks.append(Paragraph(_("The answers to these may change the size.")))
        blocks.append(Table("questions", columns, rows))
    else:
        blocks.append(Paragraph(_("None are recorded."), Look.QUIET))
    return Chapter("assumptions", _("Assumptions and open questions"), blocks)


def differences(report: Report) -> Chapter | None:
    if not report.differences:
        return None
    rows = []
    for what, how, effect in report.differences:
        rows.append(Row([what, how, f"{rounded(effect).normalize():+,f}" if effect else ""]))
    columns = [Column(_("What"), 3.5), Column(_("Difference"), 6), Column("FP", 1, True)]
    title = _("Differences from the last signed version")
    return Chapter("changes", title, [Table("differences", columns, rows)])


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
    for number, item in enumerate(report.record.rejections, 1):
        source = cited(report, item.citation)
        rows.append(Row([str(number), item.name, item.kind.value, _reason(item), source]))
    return Chapter("rejected", _("Rejected items"), [Table("rejections", columns, rows)])


def _reason(item: Rejection) -> list[Line]:
    part_of = item.part_of and _("Counted under “%(name)s”") % {"name": item.part_of}
    return [Line(item.reason.label), Line(part_of, Look.QUIET), Line(item.note, Look.QUIET)]
