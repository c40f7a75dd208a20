"""Recognises requirement ids such as FR-01, REQ_3.2 and UC7."""

import re

_NOT_IDS = r"(?:UTF|ISO|IEC|IEEE|SHA|MD|RFC|AES|RSA|TLS|GB|GBT|RS|COVID|HTTP|WCAG|UTC|GMT|CVE)[-_.]"
_KNOWN = r"(?:N?FR|N?F|REQ|Req|RQ|R|UC|US|BR|SR|UR|SRS|FUNC?|XQ|GN|需求|功能|用例)"
_ID = rf"(?:(?!{_NOT_IDS})[A-Z][A-Z0-9]{{0,11}}(?:[-_.][A-Z][A-Za-z0-9]{{0,15}}){{0,4}}[-_‑–]|{_KNOWN}[-_.]?[A-Z]{{0,4}})\d{{1,6}}(?:[-_.‑]\d{{1,6}}){{0,5}}[a-z]?"
_WHOLE = re.compile(_ID, re.ASCII)
_LEADING = re.compile(
    rf"[\[(（【]?({_ID})(?:[\])）】][\s:：\-–—]*|\s*[:：、|]\s*|\.?\s+(?:[-–—]\s+)?|\.?$|(?=[一-鿿]))", re.ASCII
)
_TRAILING = re.compile(rf"[\[(（【]({_ID})[\])）】]$", re.ASCII)
_NUMBER = re.compile(
    r"(?:(\d{1,3}(?:\.\d{1,3})+)\.?(?:\s+|(?=[一-鿿]))|(\d{1,3})(?:[.)]\s+|[、．）]\s*|[.)](?=[一-鿿]))|[(（](\d{1,3}|[一二三四五六七八九十]{1,3}|[a-z])[)）]\s*"
    r"|([一二三四五六七八九十]{1,3})[、．.]\s*|第([\d一二三四五六七八九十]{1,3})[章节]\s*|([a-z])[.)]\s+)"
)


def is_id(text: str) -> bool:
    return _WHOLE.fullmatch(text) is not None


def split_id(text: str) -> tuple[str, str]:
    """The id that starts or ends the text, or "", and the rest."""
    if match := _LEADING.match(text):
        return match[1], text[match.end() :].strip()
    if match := _TRAILING.search(text, max(len(text) - 80, 0)):
        return match[1], text[: match.start()].strip()
    return "", text


def split_number(text: str) -> tuple[str, str]:
    """The typed number that starts the text ("3.1", "2)", "一、"), or "", and the rest."""
    match = _NUMBER.match(text)
    return (match[0].strip(), text[match.end() :]) if match else ("", text)
