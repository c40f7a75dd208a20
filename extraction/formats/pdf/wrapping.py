"""Tells a line that was wrapped from one that its author ended."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median

from extraction.formats.document.blocks import Paragraph, is_sentence
from extraction.formats.document.fields import role, split_field
from extraction.formats.ids import split_id
from extraction.formats.passages import Place
from extraction.formats.pdf.pieces import PdfLine
from extraction.text.width import display_width, is_wide

_DANGLING = re.compile(
    r"(?:[,，、(（]|\b(?:a|an|the|of|to|in|on|for|by|with|from|and|or|see|section|shall|must))$"
)
_CONTENTS_LEADER = re.compile(r"\.{4}|(\. ){4}|…{2}")
_UNBREAKABLE_START = re.compile(r"[!-~]+|..?")
SAME_SIZE = 0.6
_CELL_PADDING = 6
_LOOSEST_SPACING = 3.1
"""From line to line, in sizes of the text: double spacing on a Chinese page grid."""
# These are in sizes of the text too.
_DEFAULT_SPACING = 1.3
_SPACING_AFTER_FULL_LINE = 2.5
_SPACING_AFTER_SHORT_LINE = 1.5
_NEAR_THE_MARGIN = 2.5
_SMALLEST_HEADING = 1.12

_SPACING_TOLERANCE = 1.15
_FEWEST_CHARACTERS = 200  # With fewer, little but headings stands outside the tables.
_BOLD_DISCOUNT = 4  # Bold text is seldom the body, so it counts for less.
_ONE_STRAY_IN = 50  # Lines that may stand outside the margins.
_UNEVEN_MARGINS = 50


def _room_for_first_word(line: PdfLine) -> float:
    """Gives the width of what cannot be broken at the line's start.

    Chinese breaks anywhere, but takes a character along with a closing mark.
    """
    first = _UNBREAKABLE_START.match(line.text)
    width = display_width(first[0]) + 1 if first else 0
    stretch = line.stretches[0]
    return (stretch.right - stretch.left) / max(display_width(stretch.text), 1) * width


def _is_mid_sentence(above: PdfLine, line: PdfLine) -> bool:
    if is_sentence(above.text):
        return False
    return line.text[0].islower() or _DANGLING.search(above.text[-12:]) is not None


def wraps_in_cell(above: PdfLine, line: PdfLine) -> bool:
    """Says whether a line of a table's cell goes on from the one above."""
    paragraph = Paragraph.typed(line.text, Place())
    if paragraph.is_item or (paragraph.number and is_sentence(above.text)):
        return False
    if _is_mid_sentence(above, line):
        return True
    cell = above.column or above.box
    indent = above.box.left - cell.left
    is_centred = abs(cell.right - above.box.right - indent) < 2
    room = cell.right - above.box.right - _CELL_PADDING
    if is_centred:
        room *= 2
    return room < _room_for_first_word(line) + above.size / 2


class Measures:
    """The size, the margins and the line spacing of the document's running text."""

    def __init__(self, lines: list[PdfLine], in_tables: list[PdfLine]) -> None:
        sizes = _characters_by_size(lines)
        if sizes.total() < _FEWEST_CHARACTERS:
            sizes += _characters_by_size(in_tables)
        self.size = max(sizes, key=sizes.__getitem__, default=10)
        self._margins = _margins([line for line in lines if any(map(str.isalpha, line.text))])
        body = [line for line in lines if line.size == self.size]
        self._spacing = self._usual_spacing(body)

    def _usual_spacing(self, body: list[PdfLine]) -> float:
        """Gives the median distance from a wrapped line to the next."""
        steps = []
        for line, below in pairwise(body):
            if line.page != below.page or is_sentence(line.text):
                continue
            step = below.box.top - line.box.top
            if 0 < step < _LOOSEST_SPACING * self.size and self._is_full(line, below):
                steps.append(step)
        if not steps:
            return _DEFAULT_SPACING * self.size
        return max(median(steps), self.size)

    def heading_level(self, line: PdfLine) -> int:
        """Gives a lower level for larger text, and 0 for text that is no larger than the body."""
        if line.size <= _SMALLEST_HEADING * self.size:
            return 0
        # A level for each half point, all above those of typed headings.
        return max(1, 90 - round(line.size * 2))

    def indent(self, line: PdfLine) -> float:
        return line.box.left - self._sides(line)[0]

    def _sides(self, line: PdfLine) -> tuple[float, float]:
        if line.column:
            return line.column.left, line.column.right
        return self._margins.get(round(line.page.width), (0, line.page.width))

    def _is_full(self, line: PdfLine, below: PdfLine) -> bool:
        """Says whether the next line's first word would not have fitted."""
        return line.box.right + _room_for_first_word(below) > self._sides(line)[1] - 2 * line.size

    def _is_long(self, line: PdfLine) -> bool:
        left, right = self._sides(line)
        return line.box.right > left + (right - left) / 3

    def continues(self, lines: list[PdfLine], line: PdfLine) -> bool:
        """Says whether the line belongs to the paragraph that has these lines so far."""
        above = lines[-1]
        paragraph = Paragraph.typed(line.text, Place())
        if not self._may_follow(above, line) or paragraph.is_item:
            return False
        is_full = self._is_full(above, line) or _fills_own_width(lines, line)
        if above.is_bold != line.is_bold:
            return is_full and _is_mid_sentence(above, line)
        if role(split_field(line.text)[0]):
            return False
        if paragraph.number or split_id(paragraph.text)[0]:
            return is_full and _is_mid_sentence(above, line) and above.text[-1].isalpha()
        if _is_mid_sentence(above, line) and (is_full or self._is_long(above)):
            return True
        return is_full and not (is_sentence(above.text) and self._starts_anew(lines, line))

    def _may_follow(self, above: PdfLine, line: PdfLine) -> bool:
        if abs(above.size - line.size) > SAME_SIZE or _CONTENTS_LEADER.search(above.text):
            return False
        step = line.box.top - above.box.top
        if above.page == line.page and step == 0 and above.box.right < line.box.left:
            return False  # Fields side by side.
        if above.page == line.page and step > self._widest_step(above, line):
            return False
        is_entry = len(above.stretches) > 1 and above.stretches[-1].text.isdecimal()
        return any(map(str.isalpha, above.text)) and not is_entry

    def _widest_step(self, above: PdfLine, line: PdfLine) -> float:
        """Gives the widest line spacing in a paragraph, which is more if a sentence goes on."""
        usual = _SPACING_TOLERANCE * self._spacing * max(1, line.size / self.size)
        is_chinese = any(map(is_wide, above.text[-4:] + line.text[:1]))
        is_ended = is_sentence(above.text) or above.text.endswith("：")
        reaches_margin = above.box.right > self._sides(above)[1] - _NEAR_THE_MARGIN * above.size
        if reaches_margin and is_chinese and not is_ended:
            return max(usual, _LOOSEST_SPACING * line.size)
        if _is_mid_sentence(above, line):
            is_full = self._is_full(above, line)
            spacing = _SPACING_AFTER_FULL_LINE if is_full else _SPACING_AFTER_SHORT_LINE
            return max(usual, spacing * line.size)
        return usual

    def _starts_anew(self, lines: list[PdfLine], line: PdfLine) -> bool:
        """Says whether a paragraph starts here, where a sentence has ended just at the margin."""
        above = lines[-1]
        if above.page != line.page or line.box.top < above.box.top:
            # Where requirements have ids, the next one would have begun with its own.
            return not split_id(Paragraph.typed(lines[0].text, Place()).text)[0]
        is_indented = self.indent(line) > line.size
        if len(lines) > 1:
            return abs(line.box.left - above.box.left) > line.size / 2
        return is_wide(line.text[0]) and is_indented and above.box.left <= line.box.left + 1


def _fills_own_width(lines: list[PdfLine], line: PdfLine) -> bool:
    """Says whether the last line is full, in a paragraph that is set narrower than the page."""
    above = lines[-1]
    if len(lines) < 2 or is_sentence(above.text) or abs(above.box.left - line.box.left) > 2:
        return False
    right = max(earlier.box.right for earlier in lines[-4:-1])
    return above.box.right + _room_for_first_word(line) > right


def _characters_by_size(lines: list[PdfLine]) -> Counter[float]:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text) // (_BOLD_DISCOUNT if line.is_bold else 1)
    return sizes


def _margins(lines: list[PdfLine]) -> dict[int, tuple[float, float]]:
    """Gives the left and right ends of the text, for each width of page."""
    by_width = defaultdict(list)
    for line in lines:
        by_width[round(line.page.width)].append(line.box)
    margins = {}
    for width, boxes in by_width.items():
        strays = len(boxes) // _ONE_STRAY_IN
        left = sorted(box.left for box in boxes)[strays]
        right = sorted(box.right for box in boxes)[-1 - strays]
        # Where no line is full, the right margin is taken to be much like the left one.
        margins[width] = (left, max(right, width - left - _UNEVEN_MARGINS))
    return margins
