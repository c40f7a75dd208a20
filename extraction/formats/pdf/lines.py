"""Sets words into lines."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from operator import attrgetter

from extraction.formats.document.blocks import RAISED_DIGITS
from extraction.formats.pdf.pieces import Box, DrawnPath, PdfLine, PdfPage, PdfWord, Stretch
from extraction.formats.pdf.spelling import UNKNOWN_GLYPH
from extraction.text.width import is_wide

# Gaps, as shares of the size of the text.
_SPACE = 0.12
_SPACE_BESIDE_CHINESE = 0.55
"""Word sets Latin letters and digits a little apart from Chinese, with no space typed."""
_WIDE_GAP = 0.7
_GAP_AFTER_BULLET = 1.5
# Shifts up or down, as shares of the size of the text.
_SAME_LINE = 0.62
_REACH_OF_LINE = 0.8
_RAISED = 0.2
_OVERPRINTED = 0.12

_MOST_BULLETS = 200


def lines_of(words: Iterable[PdfWord], page: PdfPage, column: Box | None = None) -> list[PdfLine]:
    return [line_of(row, page, column) for row in rows_of(words)]


def rows_of(words: Iterable[PdfWord]) -> list[list[PdfWord]]:
    """Groups the words by baseline, from the top. Raised and lowered ones stay in their line."""
    rows: list[list[PdfWord]] = []
    longest = None
    for word in sorted(words, key=attrgetter("baseline")):
        if longest and _shares_line(longest, word) and _is_within_reach(rows[-1][0], word):
            rows[-1].append(word)
            if word.right - word.left > longest.right - longest.left:
                longest = word
        else:
            rows.append([word])
            longest = word
    return [_without_overprints(sorted(row, key=attrgetter("left"))) for row in rows]


def _shares_line(upper: PdfWord, lower: PdfWord) -> bool:
    return lower.baseline - upper.baseline < _SAME_LINE * min(upper.size, lower.size)


def _is_within_reach(highest: PdfWord, word: PdfWord) -> bool:
    """Keeps a line of one column from chaining together two lines of the other."""
    return word.baseline - highest.baseline < _REACH_OF_LINE * max(highest.size, word.size)


def drawn_bullets(paths: list[DrawnPath], words: list[PdfWord]) -> list[PdfWord]:
    """Makes a "•" of each small circle before a line, which is how browsers draw bullets."""
    dots = [path.box for path in paths if path.is_curved and _is_dot(path.box)]
    bullets = []
    for dot in dots[:_MOST_BULLETS]:
        level = [word for word in words if word.top < dot.centre[1] < word.bottom]
        near = [word for word in level if -word.size < word.right - dot.left]
        first = min(near, key=attrgetter("left"), default=None)
        if first and 0 < first.left - dot.right < _GAP_AFTER_BULLET * first.size:
            bullets.append(first._replace(text="•", left=dot.left, right=dot.right))
    return bullets


def _is_dot(box: Box) -> bool:
    return 1.5 < box.width < 7 and abs(box.width - box.height) < 0.5


def _without_overprints(row: list[PdfWord]) -> list[PdfWord]:
    """Reads a word that is printed twice in one place as one bold word."""
    kept = [row[0]]
    for word in row[1:]:
        last = kept[-1]
        shift = max(word.left - last.left, abs(word.top - last.top))
        if word.text == last.text and shift < _OVERPRINTED * word.size:
            kept[-1] = word._replace(is_bold=True)
        else:
            kept.append(word)
    return kept


def line_of(row: list[PdfWord], page: PdfPage, column: Box | None = None) -> PdfLine:
    """Makes a line of the words on one baseline."""
    size = _size_of(row)
    model = next(word for word in row if word.size == size)
    stretches = [_stretch(words) for words in split_at_gaps(row)]
    lettered = [word for word in row if any(map(str.isalpha, word.text))]
    return PdfLine(
        text=" ".join(stretch.text for stretch in stretches),
        box=Box(row[0].left, model.top, stretches[-1].right, model.bottom),
        page=page,
        size=size,
        is_bold=all(word.is_bold for word in lettered or row),
        stretches=stretches,
        column=column,
    )


def _size_of(row: list[PdfWord]) -> float:
    sizes: Counter[float] = Counter()
    for word in row:
        sizes[word.size] += len(word.text)
    if all(word.text.isascii() and word.text == word.text.upper() for word in row):
        return max(sizes)  # Small capitals are set in a smaller size than the initials.
    return max(sizes, key=sizes.__getitem__)


def split_at_gaps(row: list[PdfWord]) -> list[list[PdfWord]]:
    """Cuts a line's words at each gap that is wider than a space could be."""
    groups = [[row[0]]]
    for word in row[1:]:
        if word.left - groups[-1][-1].right > _WIDE_GAP * word.size:
            groups.append([])
        groups[-1].append(word)
    return groups


def _is_chinese(character: str) -> bool:
    return is_wide(character) and not UNKNOWN_GLYPH.match(character)


def _stretch(words: list[PdfWord]) -> Stretch:
    text = words[0].text
    for last, word in pairwise(words):
        is_chinese = _is_chinese(last.text[-1]) or _is_chinese(word.text[0])
        space = _SPACE_BESIDE_CHINESE if is_chinese else _SPACE
        if last.is_spaced or word.left - last.right > space * word.size:
            text += " "
        is_raised = word.size < last.size and last.baseline - word.baseline > _RAISED * last.size
        text += word.text.translate(RAISED_DIGITS) if is_raised else word.text
    return Stretch(words[0].left, words[-1].right, text)
