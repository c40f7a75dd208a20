"""A document as its readers see it: paragraphs and tables, in reading order."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from extraction.formats.ids import is_clause_number, split_number
from extraction.formats.passages import Place
from extraction.formats.statements import is_obligation
from extraction.text.width import display_width, is_wide

_BULLET = re.compile(r"(?:[-*+–]\s+)?\[[ xX]\]\s+|[-*+–]\s+|[•·●○◦▪■□◆◇►➢✓\uf000-\uf0ff]\s*")
_BRANCH = re.compile(r"[│\s]*[├└]─+\s*(?=[^\s─-╿])")
"""Opens a line of a tree that is drawn with box characters."""
_FLAGS = ("★", "▲", "☆", "△", "※")
"""Tenders put these before the number of a clause that bidders must meet."""
_INVISIBLE = "\u200b\u2060"
_LONGEST_TITLE = 75
"""In bytes of UTF-8, which weigh a Chinese character as three letters."""
_STORY_STARTS = ("As a", "As the ", "Given ", "作为")
_STORY_CLAUSES = (
    "I want",
    "So that",
    "so that",
    "When ",
    "Then ",
    "And ",
    "我想",
    "我希望",
    "以便",
)
_WIDEST_DIAGRAM_LABEL = 60
RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
"""Keeps the mark of a footnote, or a power, apart from the word or number before it."""
COLONS = (":", "：")


class Aside(Enum):
    """Why a block is plainly no requirement."""

    PAPERWORK = auto()
    """A cover, contents, a revision history, signatures or references."""
    FIGURE = auto()
    """A caption, a drawing or a diagram's label."""
    CODE = auto()
    LINK = auto()
    NOTHING = auto()
    """Says that there is nothing to say: "n/a"."""
    UNWRITTEN = auto()
    """Stands for what is yet to be said: "TBD"."""


@dataclass(slots=True)
class Paragraph:
    text: str
    """Without its bullet or number."""
    place: Place
    level: int = 0
    """A heading's depth; only the order of the levels matters. 0 for running text."""
    number: str = ""
    is_item: bool = False
    is_bold: bool = False
    is_aside: bool = False
    """The file shows that it is no requirement: a diagram's label, a caption, a contents entry."""
    indent: int = 0
    """How deep a list item is nested, where the file says so. Only the order matters."""
    name: str = ""
    """The title of a story that is whole in this one paragraph."""
    aside: Aside | None = None
    """Why it is no requirement, as far as its words and its position tell."""

    @classmethod
    def typed(
        cls,
        text: str,
        place: Place,
        level: int = 0,
        *,
        is_item: bool = False,
        is_bold: bool = False,
    ) -> "Paragraph":
        """Takes off the bullet or the number that the author typed."""
        text = text.strip().strip(_INVISIBLE).strip()
        branch = _BRANCH.match(text)
        bullet = branch or _BULLET.match(text)
        text = text[bullet.end() :] if bullet else text
        flag = text[0] if text.startswith(_FLAGS) else ""
        number, rest = split_number(text.removeprefix(flag).lstrip())
        text = flag + rest if number else text
        is_item = is_item or bool(bullet) or (bool(number) and not is_clause_number(number))
        indent = branch.end() if branch else 0
        return cls(text.strip(), place, level, number, is_item, is_bold, indent=indent)

    @property
    def numbered_text(self) -> str:
        if self.number.isascii() or self.number[0] == "第":
            return f"{self.number} {self.text}".lstrip()
        return self.number + self.text

    @property
    def is_empty(self) -> bool:
        return not self.text and not self.number


@dataclass(slots=True)
class Table:
    rows: list[list[str]]
    places: list[Place]
    aside: Aside | None = None

    @property
    def is_empty(self) -> bool:
        return not any(map(any, self.rows))


Block = Paragraph | Table


def is_heading(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.level > 0


def is_sentence(text: str) -> bool:
    return text.endswith((".", "。", ";", "；", "!", "！"))


def is_title(text: str) -> bool:
    """Says whether the text is short, and no statement."""
    if is_sentence(text) or len(text.encode(errors="replace")) > _LONGEST_TITLE:
        return False
    return not ("，" in text or "。" in text or "\n" in text or is_obligation(text))


def may_label_diagram(text: str) -> bool:
    """Says whether the text could be a label in a diagram. A statement never is."""
    if is_sentence(text) or is_obligation(text):
        return False
    return display_width(text) <= _WIDEST_DIAGRAM_LABEL


def without_colon(text: str) -> str:
    return text.rstrip(":： ")


def continues_story(story: str, line: str) -> bool:
    """Says whether the line is the next clause of "As a clerk / I want… / So that…"."""
    return story.startswith(_STORY_STARTS) and line.startswith(_STORY_CLAUSES)


def unwrap(line: str, following: str) -> str:
    """Joins two lines of one paragraph."""
    ends_in_hyphen = line.endswith("-") and line[-2:-1].isalnum()
    if not line or is_wide(line[-1]) or is_wide(following[:1]) or ends_in_hyphen:
        return line + following
    return f"{line} {following}"
