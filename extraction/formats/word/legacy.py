"""Word 97–2003, WPS, RTF, and web pages under the name .doc. LibreOffice turns them into docx."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from extraction.formats.compound_files import compound_file
from extraction.formats.document import open_document
from extraction.formats.options import ReadOptions
from extraction.formats.programs import run_limited
from extraction.formats.rows import Opened
from extraction.formats.source import OLE, Source, damaged, protected
from extraction.formats.word.profile import write_profile
from extraction.formats.word.reading import read_blocks
from extraction.formats.word.web_pages import is_web_page, self_contained
from extraction.messages import InputError
from extraction.messages import gettext as _

_PROGRAMS = (
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
_ENVIRONMENT = ("PATH", "LANG", "SYSTEMROOT")
"""All that LibreOffice is given. The server's settings hold secrets."""
_IS_ENCRYPTED = 0x01
"""A bit in byte 11 of a Word file's main stream."""


def read(source: Source, options: ReadOptions) -> Opened:
    with TemporaryDirectory(prefix="dex-") as name:
        folder = Path(name)
        copy = folder / "document.doc"
        import_filter = _prepare(source, options, copy)
        blocks = read_blocks(Source.at(_convert(copy, import_filter)))
    return open_document(blocks, options)


def _prepare(source: Source, options: ReadOptions, copy: Path) -> str:
    """Writes the copy to convert, and names its filter, so that LibreOffice tries no other."""
    if is_web_page(source):
        copy.write_bytes(self_contained(source, options.encoding))
        return "HTML (StarWriter)"
    shutil.copyfile(source.path, copy)
    if source.head.startswith(b"{\\rtf"):
        return "Rich Text Format"
    if not source.head.startswith(OLE):
        raise damaged()
    with compound_file(source) as file:
        header = file.openstream("WordDocument").read(12).ljust(12, b"\0")
    if header[11] & _IS_ENCRYPTED:
        raise protected()
    return "MS Word 97"


def _convert(path: Path, import_filter: str) -> Path:
    folder = path.parent
    profile = folder / "profile"
    write_profile(profile)
    command = [
        _libreoffice(),
        f"-env:UserInstallation={profile.as_uri()}",
        "--headless",
        "--norestore",
        f"--infilter={import_filter}",
        *("--convert-to", "docx:MS Word 2007 XML"),
        *("--outdir", str(folder)),
        str(path),
    ]
    environment = {name: os.environ[name] for name in _ENVIRONMENT if name in os.environ}
    environment |= dict.fromkeys(("HOME", "TMPDIR", "TEMP"), str(folder))
    result = run_limited(command, environment)
    converted = path.with_suffix(".docx")
    if result.returncode or not converted.is_file():
        raise InputError(
            _(
                "LibreOffice could not read this file. It may be damaged, or LibreOffice may lack "
                "Writer. Open the file in Word or WPS, save it as .docx and use that."
            )
        )
    return converted


def _libreoffice() -> str:
    for name in _PROGRAMS:
        if program := shutil.which(name):
            return program
    raise InputError(
        _(
            "Reading .doc, .wps and RTF files needs LibreOffice Writer where DEX runs. Install it "
            "(on Debian or Ubuntu: apt install libreoffice-writer-nogui), or open the file in "
            "Word or WPS, save it as .docx and use that."
        )
    )
