"""Writes zip archives whose bytes depend on their content alone."""

import zipfile


def add_member(archive: zipfile.ZipFile, name: str, content: str | bytes) -> None:
    member = zipfile.ZipInfo(name)  # Dated 1980, not today.
    member.compress_type = zipfile.ZIP_DEFLATED
    member.external_attr = 0o644 << 16
    archive.writestr(member, content)
