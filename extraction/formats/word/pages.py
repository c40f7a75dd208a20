"""The pages of a Word document, from the marks that Word leaves where they broke when it saved."""

from typing import Any

from extraction.formats.word.elements import attribute, children, local_name, whole_number

_MARK = "lastRenderedPageBreak"


def page_numbers(body: Any, properties: Any) -> dict[Any, int]:
    """Gives the page on which each paragraph's text starts, if the file records it."""
    if next(body.iter(f"{{*}}{_MARK}"), None) is None:
        return {}
    counter = _Counter()
    counter.count(body)
    stated = 0 if properties is None else whole_number(properties.findtext("{*}Pages") or "")
    # Other programs keep some of Word's marks and add none.
    is_complete = abs(counter.page - stated) <= max(1, stated / 10)
    return counter.pages if is_complete or not stated else {}


class _Counter:
    def __init__(self) -> None:
        self.pages: dict[Any, int] = {}
        self.page = 1
        self._follows_typed_break = False

    def count(self, parent: Any) -> None:
        for child in parent:
            name = local_name(child.tag)
            if name == "p":
                self._count_paragraph(child)
            elif name == "tr":
                self._count_row(child)
            elif not name.endswith(("Pr", "Grid")):  # Settings hold no text.
                self.count(child)

    def _count_row(self, row: Any) -> None:
        """Counts a page break within a row once, although each cell that it cuts has a mark."""
        first = self.page
        last = first
        follows_typed_break = self._follows_typed_break
        for cell in children(row, "tc"):
            self.page = first
            self._follows_typed_break = follows_typed_break
            self.count(cell)
            last = max(last, self.page)
        self.page = last
        self._follows_typed_break = False

    def _count_paragraph(self, paragraph: Any) -> None:
        for element in paragraph.iter(f"{{*}}{_MARK}", "{*}br", "{*}t"):
            name = local_name(element.tag)
            if name == "t":
                self.pages.setdefault(paragraph, self.page)
                self._follows_typed_break = False
            elif name == _MARK:
                if not self._follows_typed_break:
                    self.page += 1
                self._follows_typed_break = False
            elif attribute(element, "type") == "page":
                self.page += 1
                self._follows_typed_break = True
