"""A document as its readers see it: paragraphs and tables, in reading order."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from extraction.formats.ids import split_number
from extraction.formats.passages import Passage, Place
from extraction.formats.rows import Row
from extraction.text.width import is_wide

_BULLET = re.compile(r"[-*+–]\s+(?:\[[ xX]\]\s+)?|[•·●○◦▪■□◆◇►➢✓\uf000-\uf0ff]\s*")
_OBLIGATION = re.compile(
    r"\b(shall|must|should|I want|needs? to be able)\b"
    r"|(系统|平台|软件|用户|模块)(应(?!用)|须|需(?!求)|可以|能够)|应(当|能|支持|提供)|必须",
    re.IGNORECASE,
)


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
        text = text.strip()
        bullet = _BULLET.match(text)
        number, text = split_number(text[bullet.end() :] if bullet else text)
        is_item = is_item or bool(bullet) or (bool(number) and not is_clause_number(number))
        return cls(text.strip(), place, level, number, is_item, is_bold)

    @property
    def numbered_text(self) -> str:
        return (
            f"{self.number} {self.text}".lstrip()
            if self.number.isascii() or self.number[0] == "第"
            else self.number + self.text
        )


class Table(NamedTuple):
    rows: list[list[str]]
    places: list[Place]


Block = Paragraph | Table


class Found(NamedTuple):
    """A possible requirement under its headings. `has_id` is false where the id is only a clause's number."""

    row: Row | Passage
    path: tuple[str, ...]
    has_id: bool


def is_clause_number(number: str) -> bool:
    return re.fullmatch(r"\d+(\.\d+)+\.?", number) is not None


def is_sentence(text: str) -> bool:
    return text.endswith((".", "。", ";", "；", "!", "！"))


def is_obligation(text: str) -> bool:
    return _OBLIGATION.search(text) is not None


def is_title(text: str) -> bool:
    """Short, and no statement."""
    return len(text.encode(errors="replace")) <= 75 and not (
        is_sentence(text) or is_obligation(text) or "，" in text or "\n" in text
    )


def unwrap(line: str, following: str) -> str:
    """Joins two lines of one paragraph."""
    tight = (
        not line
        or is_wide(line[-1])
        or is_wide(following[:1])
        or (line.endswith("-") and line[-2:-1].isalnum())
    )
    return line + ("" if tight else " ") + following
