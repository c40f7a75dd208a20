"""The workbook's sheet that sets a claim against the count. It follows edits to the functions."""

from collections.abc import Sequence
from fractions import Fraction

from counting.audit import Audit, AuditLine, Balance
from counting.cost import CostParameters
from counting.prices import with_currency
from counting.sheets.cells import Cell, CellFormat, Formula, Page
from counting.subtotals import module_name
from extraction.messages import gettext as _

_FIGURES = "EFGHIJK"
"""The columns of claimed, approved and cut points, of the same once adjusted, and of money."""


class AuditSheet:
    def __init__(self, page: Page, audit: Audit, prices: CostParameters | None) -> None:
        self._page = page
        self._audit = audit
        self._prices = prices

    def write(self) -> None:
        page = self._page
        page.set_widths([8, 38, *[14] * 8, 19, 30, 36])
        titles = [_("Claimed FP"), _("Approved FP"), _("Cut FP")]
        titles += [_("Claimed, adjusted"), _("Approved, adjusted"), _("Cut, adjusted")]
        titles.append(with_currency(_("Worth"), self._prices) if self._prices else _("Worth"))
        names = [_("No."), _("Claimed item"), _("Claimed as"), _("Approved as")]
        page.add_header([*names, *titles, _("Reason"), _("Explanation")], [0, *range(4, 11)])
        page.keep_in_view(header=1, columns=2)
        for path, lines in self._audit.by_module().items():
            rows = (page.rows + 2, page.rows + 1 + len(lines))
            self._add_sums(module_name(path), Balance.of(lines), rows)
            for line in lines:
                self._add_line(line)
        self._add_sums(_("Total"), self._audit.total, (2, page.rows))
        if not self._audit.is_adjusted:
            page.sheet.set_column("H:J", 12, None, {"hidden": True})
        if not self._prices:
            page.sheet.set_column("K:K", 16, None, {"hidden": True})

    def _add_sums(self, name: str, balance: Balance, rows: tuple[int, int]) -> None:
        # SUBTOTAL leaves out the subtotals within its range.
        formulas = [f"SUBTOTAL(9,{column}{rows[0]}:{column}{rows[1]})" for column in _FIGURES]
        self._page.add(
            [None, name, None, None, *self._cells(formulas, balance), "", ""], CellFormat.TOTAL
        )

    def _add_line(self, line: AuditLine) -> None:
        row = self._page.rows + 1
        number = None if line.position is None else line.position + 1
        formulas = [
            None,
            f"INDEX(Points,{number})" if number else None,
            f"E{row}-F{row}",
            None,
            f"INDEX(PricedSizes,{number})" if number else None,
            f"H{row}-I{row}",
            f"J{row}*PricePerPoint" if self._prices else None,
        ]
        claimed_kind = line.claim.kind.value if line.claim else None
        kind = (
            Formula(f"INDEX(Types,{number})", line.function.kind.value) if line.function else None
        )
        figures = self._cells(formulas, line)
        reason = line.cause.label if line.cause else None
        self._page.add([number, line.name, claimed_kind, kind, *figures, reason, line.explanation])

    def _cells(self, formulas: Sequence[str | None], balance: Balance) -> list[Cell]:
        worths = (balance.claimed, balance.approved, balance.cut)
        rate = self._prices.per_point if self._prices else Fraction(0)
        values = [*(each.points for each in worths), *(each.priced for each in worths)]
        values.append(balance.cut.priced * rate)
        cells: list[Cell] = []
        for column, formula, value in zip(_FIGURES, formulas, values, strict=True):
            cells.append(
                Formula(formula, value, 2 if column == "K" else None) if formula else value
            )
        return cells
