"""Recognises ids such as FR-01, REQ_3.2 and UC7, and the numbers of headings and items."""

import re
from functools import lru_cache

from extraction.text.headings import own_words

_STANDARD = (
    r"(?:UTF|ISO|IEC|IEEE|SHA|MD|RFC|AES|RSA|TLS|GB|GBT|RS|COVID|HTTP|WCAG|UTC|GMT|CVE)[-_.]"
)
_ANY_PREFIX = rf"(?!{_STANDARD})[A-Z][A-Z0-9]{{0,11}}(?:[-_.][A-Z][A-Za-z0-9]{{0,15}}){{0,4}}[-_‑–]"
# Without a dash, only these make an id: MP3 and P0 are words.
_KNOWN_PREFIX = (
    r"(?:N?FR|N?F|REQ|Req|RQ|R|UC|US|BR|SR|UR|SRS|FUNC?|XQ|GN|需求|功能|用例)(?:[-_.][A-Z]{0,4})?"
)
_ID = rf"(?:{_ANY_PREFIX}|{_KNOWN_PREFIX})\d{{1,6}}(?:[-_.‑]\d{{1,6}}){{0,5}}[a-z]?"
_AFTER_ID = r"[\])）】][\s:：\-–—]*|\s*[:：、|]\s*|\.?\s+(?:[-–—]\s+)?|\.?$|(?=[一-鿿]|[A-Z][a-z])"
_WHOLE = re.compile(_ID)
_LEADING = re.compile(rf"(?:Requirement |Use [Cc]ase )?[\[(（【]?({_ID})(?:{_AFTER_ID})")
_TRAILING = re.compile(rf"[\[(（【]({_ID})[\])）】]$")
_HAN_NUMBER = "[一二三四五六七八九十]{1,3}"
_NUMBER = re.compile(
    r"\d{1,3}(?:\.\d{1,3})+[.)、]?(?:\s+|(?=[一-鿿])(?![秒分倍个万元米天])|(?=[A-Z][a-z]{3}))"
    r"|\d{1,3}(?:\.\d{1,3})+(?=分[类析配组页享])"
    r"|\d{1,4}(?:[.)]\s+|[、．）]\s*|[.)](?=[一-鿿“]|[A-Z][a-z]))"
    rf"|[(（](?:\d{{1,3}}|{_HAN_NUMBER}|[a-z])[)）][、.]?\s*|{_HAN_NUMBER}[、．.]\s*|[①-⑳]、?\s*"
    rf"|第(?:\d+|{_HAN_NUMBER})(?:[章节篇]|部分)[、:：]?\s*|[a-z](?:[.)]\s+|[)）](?=\w)|[．、]\s*)"
)
_CLAUSE_NUMBER = re.compile(r"\d+(\.\d+)+[.)、]?")
_COUNTER = re.compile(rf"\d+|{_HAN_NUMBER}|(?<![a-z])[a-z](?![a-z])|[①-⑳]")
_PLAIN_PUNCTUATION = str.maketrans("（）．、", "()..")


def is_id(text: str) -> bool:
    return _WHOLE.fullmatch(text) is not None


def split_id(text: str) -> tuple[str, str]:
    """Gives the id that starts or ends the text, or "", and the rest."""
    if match := _LEADING.match(text):
        return match[1], text[match.end() :].strip()
    if match := _TRAILING.search(text, max(len(text) - 80, 0)):
        return match[1], text[: match.start()].strip()
    return "", text


def split_number(text: str) -> tuple[str, str]:
    """Gives the typed number that starts the text ("3.1", "2)", "一、"), or "", and the rest."""
    match = _NUMBER.match(text)
    return (match[0].strip(), text[match.end() :]) if match else ("", text)


def is_clause_number(number: str) -> bool:
    return _CLAUSE_NUMBER.fullmatch(number) is not None


def bare_number(number: str) -> str:
    """Gives a number without its punctuation: "3.1" for "3.1.", and "二" for "（二）"."""
    return number.strip("()（）.．、:： ")


@lru_cache(maxsize=4096)
def number_style(number: str) -> str:
    """The first number of the same style: "(1)" for "（7）", and "一" for "三、"."""
    if is_clause_number(number):
        return re.sub(r"\d+", "1", bare_number(number))
    style = _COUNTER.sub(_first_counter, number).translate(_PLAIN_PUNCTUATION)
    return style.rstrip(".:：") or style


def _first_counter(counter: re.Match[str]) -> str:
    if counter[0].isdecimal():
        return "1"
    if counter[0].isascii():
        return "a"
    return "①" if counter[0] <= "⑳" else "一"


def bare_title(heading: str) -> str:
    """Gives a heading without its number, its id and its stock closing words."""
    return own_words(split_id(split_number(heading)[1])[1])
