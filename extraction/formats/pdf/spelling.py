"""Mends the words that typesetting broke: at line ends, and where a glyph has no text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from unicodedata import normalize

from extraction.formats.document.blocks import unwrap
from extraction.text.folding import normalise

_UNKNOWN = "\U00100000-\U0010ffff"
UNKNOWN_GLYPH = re.compile(f"[{_UNKNOWN}]")
"""How `pdfium.py` gives a glyph that has no text."""
_WORD_WITH_UNKNOWN = re.compile(f"[A-Za-z{_UNKNOWN}]+")
_LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ti", "tt", "ft", "tf", "tti", "Th")
_TEX_GLYPHS = {
    **dict(zip(range(11, 16), ("ff", "fi", "fl", "ffi", "ffl"), strict=True)),
    **dict(zip(range(27, 32), ("ff", "fi", "fl", "ffi", "ffl"), strict=True)),
    16: "“",
    17: "”",
    21: "–",
    22: "—",
}
"""Their codes in TeX's two usual encodings."""
# Ligatures, and the radicals that some fonts give for the characters that look the same.
_LOOK_ALIKES = re.compile("[\u2e80-\u2fdf\uf900-\ufb06]")
_CONTROLS = re.compile("[\0-\x1f\ufffe\uffff]")
_ENGLISH_WORD = re.compile("[a-z]+(?:-[a-z]+)*")
_LAST_LETTERS = re.compile(r"([A-Za-z]+)([-‐]?)$")
_FIRST_LETTERS = re.compile("[A-Za-z]+")
_LONGEST_WORD = 40
_SOFT_HYPHEN = "\xad"


@cache
def _dictionary() -> frozenset[str]:
    """The words of TextBlob's English lexicon. Importing the package would be slow."""
    package = find_spec("textblob")
    assert package and package.origin
    lexicon = Path(package.origin).with_name("en") / "en-lexicon.txt"
    return frozenset(lexicon.read_text(encoding="utf-8").lower().split())


def plain(text: str) -> str:
    """Gives ordinary characters for their typographic forms."""
    if text.isascii() and text.isprintable():
        return text
    # PDFium gives a character beyond the basic plane in two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _LOOK_ALIKES.sub(lambda match: normalise(normalize("NFKC", match[0])), text)
    return _CONTROLS.sub("", text)


class Glyphs:
    """Reads each glyph that has no text as the ligature that makes words of most of its uses."""

    def __init__(self, texts: Iterable[str]) -> None:
        words = set()
        for text in filter(UNKNOWN_GLYPH.search, texts):
            words.update(_WORD_WITH_UNKNOWN.findall(text))
        uses = defaultdict(list)
        for word in words:
            glyphs = set(UNKNOWN_GLYPH.findall(word))
            if len(glyphs) == 1 and len(word) > 2:
                uses[glyphs.pop()].append(word)
        self._ligatures = {glyph: _likely_ligatures(glyph, uses[glyph]) for glyph in uses}

    def mend(self, text: str) -> str:
        if UNKNOWN_GLYPH.match(text) and text[1:2] in ("", " "):
            text = f"•{text[1:]}"
        return _WORD_WITH_UNKNOWN.sub(lambda match: self._mend_word(match[0]), text)

    def _mend_word(self, word: str) -> str:
        for glyph in dict.fromkeys(UNKNOWN_GLYPH.findall(word)):
            word = word.replace(glyph, self._text_of(glyph, word))
        return word

    def _text_of(self, glyph: str, word: str) -> str:
        """Gives what a glyph most likely stands for in this word."""
        ligatures = self._ligatures.get(glyph)
        if not ligatures:
            return _TEX_GLYPHS.get(ord(glyph) & 0xFFFF, "\ufffd")
        # Some programs give all their ligatures one code.
        for ligature in ligatures:
            if _is_word(word.replace(glyph, ligature)):
                return ligature
        return ligatures[0]


def _is_word(text: str) -> bool:
    return text.lower() in _dictionary()


def _likely_ligatures(glyph: str, words: list[str]) -> list[str]:
    """Gives the ligatures that a glyph may be, the likeliest first. A quotation mark has none."""
    votes: Counter[str] = Counter()
    explained = set()
    for ligature in _LIGATURES:
        for word in words:
            if _is_word(word.replace(glyph, ligature)):
                votes[ligature] += 1
                explained.add(word)
    if len(explained) < len(words) / 2:
        return []
    return [ligature for ligature, _count in votes.most_common()]


class Joiner:
    """Joins the lines of a paragraph. The document's own words tell which hyphens are real."""

    def __init__(self, texts: list[str]) -> None:
        self._texts = texts

    @cached_property
    def _own_words(self) -> set[str]:
        return set(_ENGLISH_WORD.findall(" ".join(self._texts).lower()))

    def join(self, text: str, following: str, *, is_narrow: bool = False) -> str:
        """Joins a line to the text before it.

        `is_narrow` is for a table's cell, where a long word breaks with no hyphen.
        """
        if text.endswith(_SOFT_HYPHEN):
            return text[:-1] + following
        if is_narrow or text.endswith(("-", "‐")):
            start = _LAST_LETTERS.search(text[-_LONGEST_WORD:])
            end = _FIRST_LETTERS.match(following)
            if start and end:
                letters, hyphen = start.groups()
                if hyphen and self._is_broken(letters, end[0]):
                    return text[:-1] + following
                if hyphen or self._is_cut(text, letters, end[0]):
                    return text + following
        return unwrap(text, following)

    def _is_broken(self, start: str, end: str) -> bool:
        """Tells "informa-tion" from "read-only"."""
        whole = f"{start}{end}".lower()
        if f"{start}-{end}".lower() in self._own_words:
            return False
        if whole in self._own_words or _is_word(whole):
            return True
        return end.islower() and not (_is_word(start) and _is_word(end))

    def _is_cut(self, text: str, start: str, end: str) -> bool:
        """Says whether a word that filled a cell's line was cut there, with no hyphen."""
        fills_line = text == start
        if not fills_line or not end.islower() or not _is_word(start + end):
            return False
        return len(end) == 1 or not (_is_word(start) and _is_word(end))
