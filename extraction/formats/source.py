"""The user's file, opened as text, as an archive or as XML, within the limits."""

import codecs
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self, TextIO

from extraction.formats import limits
from extraction.messages import InputError
from extraction.messages import gettext as _

FilePath = str | PathLike[str]
ENCODINGS = ("utf-8", "utf-16", "gb18030", "big5", "cp1252")
"""Those in which Chinese and English files are saved. A person may name any other."""
_DETECTED = (*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")
# With fewer than 16 bytes of English on each side, a lone "’r" or "°C" would pass for Chinese.
_PLAIN_STRETCH = re.compile(
    rb"""
      (?P<kept> <meta[^<>]*> | [\x80-\xff]+ [^\x80-\xff]{0,16} )  # A page names its charset there.
    | [^<\x80-\xff]+ (?! [^\x80-\xff]{0,15} [\x80-\xff] )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MOST_STRETCHES = 50_000
_IS_ENCRYPTED = 0x01
ZIP = b"PK\x03\x04"
OLE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    name: str
    head: bytes

    @classmethod
    def at(cls, path: FilePath, name: str | None = None) -> Self:
        path = Path(path)
        limits.check_size(path.stat().st_size, limits.MAX_FILE_SIZE)
        with path.open("rb") as file:
            head = file.read(4096)
        if not head:
            raise InputError(_("This file is empty."))
        return cls(path, name or path.name, head)

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    @property
    def first_text(self) -> bytes:
        """The head without a byte order mark, white space or UTF-16's zeros, to look for markup."""
        return self.head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")

    def encoding(self, chosen: str | None = None) -> str:
        return encoding_called(chosen) if chosen else encoding_of(self.path.read_bytes())

    @contextmanager
    def text(self, encoding: str, *, newline: str | None = None) -> Iterator[TextIO]:
        try:
            with self.path.open(encoding=encoding, newline=newline) as file:
                yield file
        except UnicodeError:
            raise not_encoded_as(encoding) from None

    def whole_text(self, encoding: str, *, newline: str | None = None) -> str:
        limits.check_size(self.path.stat().st_size, limits.MAX_WHOLE_SIZE)
        with self.text(encoding, newline=newline) as file:
            return file.read()

    @contextmanager
    def archive(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(self.path) as archive:
                _check_members(archive.infolist())
                yield archive
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            NotImplementedError,
            OSError,
            UnicodeError,
        ):
            raise damaged() from None


def _check_members(members: list[zipfile.ZipInfo]) -> None:
    if len(members) > limits.MAX_ARCHIVE_MEMBERS:
        message = _("This archive has more than %(limit)s files, which is the limit. Split it.")
        raise InputError(message % {"limit": f"{limits.MAX_ARCHIVE_MEMBERS:,}"})
    # zipfile never gives more of a member than its stated size.
    limits.check_size(sum(member.file_size for member in members), limits.MAX_UNPACKED_SIZE)
    if any(member.flag_bits & _IS_ENCRYPTED for member in members):
        raise protected()


def telling_bytes(data: bytes) -> bytes:
    """Leaves out stretches of ASCII, which read the same in UTF-8, GBK, Big5 and Windows-1252.

    chardet weighs only the first 16 kB, and counts every English word there against Chinese.
    """
    if b"\0" in data or data.isascii():  # In UTF-16, ASCII is what tells.
        return data
    return _PLAIN_STRETCH.sub(rb"\g<kept>", data, count=_MOST_STRETCHES)


def encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        telling_bytes(data),
        max_bytes=len(data) + 1,
        include_encodings=_DETECTED,
        no_match_encoding=None,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise InputError(
            _("This file is not text in an encoding that DEX knows. Save it again as UTF-8.")
        )
    return found["encoding"]


def encoding_called(name: str) -> str:
    """Gives the codec for the encoding that a person chose."""
    try:
        "".encode(name)
    except (LookupError, ValueError):
        message = _("“%(name)s” is not the name of an encoding.")
        raise InputError(message % {"name": name}) from None
    # People say UTF-8 whether or not the file has a byte order mark, and this codec reads both.
    return "utf-8-sig" if codecs.lookup(name).name == "utf-8" else name


def not_encoded_as(encoding: str) -> InputError:
    message = _(
        "Part of this file is not %(encoding)s text. "
        "Choose its encoding, or save it again as UTF-8."
    )
    return InputError(message % {"encoding": encoding})


def read_member(archive: zipfile.ZipFile, name: str) -> bytes:
    limits.check_size(archive.getinfo(name).file_size, limits.MAX_WHOLE_SIZE)
    return archive.read(name)


def parse_xml(data: bytes) -> Any:
    """Gives the root element. Entities are not expanded, so nothing outside the file is read."""
    from lxml import etree

    if data.count(b"<") - data.count(b"</") > limits.MAX_XML_ELEMENTS:
        raise InputError(
            _("This document has more than %(limit)s XML elements, which is the limit. Split it.")
            % {"limit": f"{limits.MAX_XML_ELEMENTS:,}"}
        )
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(
            _("The XML in this file is broken at line %(line)s. Export it again.")
            % {"line": error.lineno}
        ) from None
    definitions = root.getroottree().docinfo.internalDTD
    if definitions is not None and definitions.entities():
        raise InputError(
            _(
                "The XML in this file defines entities, which DEX does not read. "
                "Export it without them."
            )
        )
    return root


def damaged() -> InputError:
    return InputError(
        _(
            "This file is damaged or incomplete. "
            "Open it in the program that made it and save it again."
        )
    )


def protected() -> InputError:
    return InputError(
        _("This file is protected by a password. Save a copy without the password and use that.")
    )
