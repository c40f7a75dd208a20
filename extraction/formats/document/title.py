"""Finds, on a document's cover, the name of the system that the document is about."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from extraction.formats.headers import header_key
from extraction.formats.passages import Passage, PassageKind
from extraction.formats.statements import is_obligation

LONGEST_FRONT = 20
"""In passages. A cover is no longer than this."""
_LONGEST_LINE = 120

_ENGLISH_GENRE = (
    r"(?:(?:software|system|functional|business|product|user|technical) )*"
    r"(?:requirements?|specifications?)(?: (?:analysis|specifications?|document))*"
    r"|user stories|product backlog|feature list|SRS|PRD|BRD"
)
_CHINESE_GENRE = (
    r"(?:软件|产品|业务|用户|功能)*需求(?:分析|规格|规约|说明|文档|报告|清单|列表|书)+"
    r"|(?:软件|产品|业务|用户|功能)+需求$|规格说明书?|功能(?:清单|列表|说明书?)|(?:建设|技术|设计)方案"
)
_GENRE = re.compile(rf"(?a:\b(?:{_ENGLISH_GENRE})\b)|{_CHINESE_GENRE}", re.IGNORECASE)
"""What kind of document it is, such as "Software Requirements Specification"."""
_OWN_SYSTEM = re.compile(r"^system\b", re.IGNORECASE)
_SYSTEM_WORD = re.compile(
    r"\b(?:systems?|platform|portal|app|application)\b|系统|平台|小程序|网站", re.IGNORECASE
)
_VERSION_OR_PAGE = re.compile(
    r"[(（]?(?a:\b)(?:v|version )\d+(?:\.\d+)*[)）]?| page \w{1,3}$", re.IGNORECASE
)
_LEADING_LINK = re.compile(r"^(?:for|of)(?: the)?(?: |$)", re.IGNORECASE)
_PUNCTUATION = " \t-–—_:：,，·|《》“”\"'"
_NO_NAME = re.compile(
    r"(?:table of )?contents?|draft|final|confidential|目\s*[录次]|草稿|初稿|[机保秘]密"
    r"|[(（\[【\\<].*|[\d\W年月日]*|.*(?:有限公司|大学|学院|\b(?:ltd|inc|gmbh)\.?)|university .*",
    re.IGNORECASE,
)
_LABELLED = re.compile(r"(?P<label>[^:：|]{1,30})[:：|](?P<value>[^:：|]*)")
_NAME_LABEL = re.compile(r"(?:project|system|product|application)(?:name)?|(?:项目|系统|产品)名称")


def subject_of(front: Sequence[Passage]) -> str:
    """Gives the system's name from a document's first passages, or "" if they do not say it.

    "Harbour Portal: Software Requirements Specification v2" gives "Harbour Portal".
    """
    front = front[:LONGEST_FRONT]
    cover = list(takewhile(_may_be_on_cover, front))
    return _name_in_title(cover) or _labelled_name(front)


def _may_be_on_cover(passage: Passage) -> bool:
    text = passage.text
    if passage.kind is PassageKind.ROW:
        # A sheet's title stands alone in a row above the header.
        return not passage.in_scope and "|" not in text and len(text) <= _LONGEST_LINE
    if passage.kind is not PassageKind.PARAGRAPH or len(text) > _LONGEST_LINE:
        return False
    if header_key(text) in ("contents", "tableofcontents", "目录", "目次"):
        return False
    is_sentence = text.endswith("。") or (text.endswith(".") and text.count(" ") > 3)
    return not is_sentence and not is_obligation(text)


def _name_in_title(cover: Sequence[Passage]) -> str:
    lines = [" ".join(passage.text.split()) for passage in cover]
    for index, line in enumerate(lines):
        if genre := _GENRE.search(line):
            return _name_round(genre, above=lines[:index], below=lines[index + 1 :])
    # With no word for its genre, a line is the title only if the reader has set it aside.
    set_aside = [line for line, passage in zip(lines, cover, strict=True) if not passage.in_scope]
    return _best_name(set_aside)


def _name_round(genre: re.Match[str], above: Sequence[str], below: Sequence[str]) -> str:
    """Finds the name before the genre's words, or else after them."""
    line = genre.string
    before = line[: genre.start()]
    # In "Payroll System Requirements", the word "System" ends the name.
    if before.strip() and before.rstrip()[-1].isalnum() and _OWN_SYSTEM.match(genre[0]):
        before += genre[0][: len("system")]
    if name := _best_name([*above, before]):
        return name
    after = _GENRE.sub("", line[genre.end() :])
    return next(filter(None, map(_as_name, _lines_after(after, below))), "")


def _lines_after(rest_of_line: str, below: Sequence[str]) -> Iterator[str]:
    """The rest of the genre's line, and the next line if "for" or its words show it is the name."""
    yield _LEADING_LINK.sub("", rest_of_line.strip(_PUNCTUATION))
    is_announced = rest_of_line.strip().lower() == "for"
    for line in below[:2]:
        if is_announced or _LEADING_LINK.match(line) or _SYSTEM_WORD.search(line):
            yield _LEADING_LINK.sub("", line)
        is_announced = line.lower() == "for"


def _best_name(lines: Sequence[str]) -> str:
    """Gives the first line that names a system, or else the first that could be a name."""
    names = list(filter(None, map(_as_name, lines)))
    for index, name in enumerate(names):
        if not _SYSTEM_WORD.search(name):
            continue
        # A brand often has a line of its own, above what the system does.
        if index and names[index - 1].isascii() and names[index - 1].isalnum():
            return f"{names[index - 1]} {name}"
        return name
    return names[0] if names else ""


def _as_name(line: str) -> str:
    """Gives the line without its version, or "" if it is a date, a stamp, a field or the like."""
    name = _VERSION_OR_PAGE.sub("", line).strip(_PUNCTUATION)
    if _NO_NAME.fullmatch(name) or _LABELLED.match(name):
        return ""
    return name


def _labelled_name(front: Sequence[Passage]) -> str:
    """Gives the value of a field such as "Project name: Harbour Portal"."""
    for passage in front:
        field = _LABELLED.fullmatch(passage.text)
        if field and not passage.in_scope and _NAME_LABEL.fullmatch(header_key(field["label"])):
            return _as_name(field["value"][:_LONGEST_LINE])
    return ""
