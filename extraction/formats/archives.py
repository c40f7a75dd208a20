"""Writes zip archives whose bytes depend on their content alone."""

import zipfile
from typing import IO


def new_member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    member = zipfile.ZipInfo(name)  # Dated 1980, not today.
    member.compress_type = zipfile.ZIP_DEFLATED
    member.external_attr = 0o644 << 16
    return archive.open(member, "w")


def add_member(archive: zipfile.ZipFile, name: str, content: str) -> None:
    with new_member(archive, name) as member:
        member.write(content.encode())
