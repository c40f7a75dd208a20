"""The workbook's sheet that sets a claim against the count. It follows edits to the functions."""

from collections.abc import Mapping
from fractions import Fraction

from counting.audit import Audit, AuditLine, Balance
from counting.cost import CostParameters
from counting.prices import with_currency
from counting.sheets.cells import CellFormat, CellValue, Formula, SheetWriter
from counting.subtotals import module_name
from extraction.messages import gettext as _

# E, F and G hold the claimed, approved and cut points, and H, I and J the same once adjusted.
_MONEY_COLUMN = "K"
_FIGURE_COLUMNS = "EFGHIJ" + _MONEY_COLUMN
_WIDTHS = (8, 38, *[14] * 8, 19, 30, 36)
_FIRST_ROW = 2


class AuditSheet:
    def __init__(self, writer: SheetWriter, audit: Audit, prices: CostParameters | None) -> None:
        self._writer = writer
        self._audit = audit
        self._prices = prices

    def write(self) -> None:
        writer = self._writer
        writer.set_widths(_WIDTHS)
        self._add_header()
        writer.keep_in_view(header=1, columns=2)
        for path, lines in self._audit.by_module().items():
            # A module's sums stand above its lines.
            first = writer.next_row + 1
            last = writer.next_row + len(lines)
            self._add_sums(module_name(path), Balance.of(lines), first, last)
            for line in lines:
                self._add_line(line)
        self._add_sums(_("Total"), self._audit.total, _FIRST_ROW, writer.rows)
        if not self._audit.is_adjusted:
            writer.sheet.set_column("H:J", 12, None, {"hidden": True})
        if not self._prices:
            writer.sheet.set_column("K:K", 16, None, {"hidden": True})

    def _add_header(self) -> None:
        names = [_("No."), _("Claimed item"), _("Claimed as"), _("Approved as")]
        figures = [
            _("Claimed FP"),
            _("Approved FP"),
            _("Cut FP"),
            _("Claimed, adjusted"),
            _("Approved, adjusted"),
            _("Cut, adjusted"),
            with_currency(_("Worth"), self._prices) if self._prices else _("Worth"),
        ]
        figure_columns = range(len(names), len(names) + len(figures))
        titles = [*names, *figures, _("Reason"), _("Explanation")]
        self._writer.add_header(titles, number_columns=[0, *figure_columns])

    def _add_sums(self, name: str, balance: Balance, first: int, last: int) -> None:
        # SUBTOTAL leaves out the subtotals within its range.
        formulas = {
            column: f"SUBTOTAL(9,{column}{first}:{column}{last})" for column in _FIGURE_COLUMNS
        }
        figures = self._figures(balance, formulas)
        self._writer.add([None, name, None, None, *figures, "", ""], CellFormat.TOTAL)

    def _add_line(self, line: AuditLine) -> None:
        row = self._writer.next_row
        formulas = {"G": f"E{row}-F{row}", "J": f"H{row}-I{row}"}
        if self._prices:
            formulas[_MONEY_COLUMN] = f"J{row}*PricePerPoint"
        number = None
        approved_kind = None
        if line.function and line.position is not None:
            number = line.position + 1
            approved_kind = Formula(f"INDEX(Types,{number})", line.function.kind.value)
            formulas["F"] = f"INDEX(Points,{number})"
            formulas["I"] = f"INDEX(PricedSizes,{number})"
        claimed_kind = line.claim.kind.value if line.claim else None
        reason = line.cause.label if line.cause else None
        figures = self._figures(line, formulas)
        self._writer.add(
            [number, line.name, claimed_kind, approved_kind, *figures, reason, line.explanation]
        )

    def _figures(self, balance: Balance, formulas: Mapping[str, str]) -> list[CellValue]:
        """Gives the cell of each column of figures: its formula, or else its plain value."""
        worths = (balance.claimed, balance.approved, balance.cut)
        rate = self._prices.per_point if self._prices else Fraction(0)
        values = [worth.points for worth in worths]
        values += [worth.priced for worth in worths]
        values.append(balance.cut.priced * rate)
        cells: list[CellValue] = []
        for column, value in zip(_FIGURE_COLUMNS, values, strict=True):
            if column in formulas:
                places = 2 if column == _MONEY_COLUMN else None
                cells.append(Formula(formulas[column], value, places))
            else:
                cells.append(value)
        return cells
