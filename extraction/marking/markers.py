"""The markers that ship with DEX, fitted on the starter corpus's specifications."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import ClassVar, Protocol

from extraction.marking.linear import LinearMarker
from extraction.marking.marks import Marks
from extraction.marking.statements import Statement
from extraction.progress import Progress, silent
from extraction.taggers.arrays import unpack
from extraction.taggers.encoders import encoder_folder

FITTED = Path(__file__).parent / "fitted"


class Marker(Protocol):
    """Finds the actions, their objects and the names of files in a document."""

    name: ClassVar[str]

    def mark(self, statements: Sequence[Statement], progress: Progress = silent) -> list[Marks]:
        """Gives the marks in each of one project's statements."""

    def save(self) -> bytes: ...


def marker_file(language: str, name: str) -> Path:
    return FITTED / f"{language}-{name}.npz"


def has_marker(language: str) -> bool:
    return marker_file(language, LinearMarker.name).is_file()


def best_marker(language: str) -> Marker | None:
    """Gives the encoder's marker if its very encoder is installed, or else the linear one.

    It is None for a language that has no specifications.
    """
    if not has_marker(language):
        return None
    folder = encoder_folder(language)
    marker = _encoder_marker(language, folder) if folder else None
    return marker or _linear_marker(language)


@cache
def _linear_marker(language: str) -> LinearMarker:
    arrays = unpack(marker_file(language, LinearMarker.name).read_bytes())
    return LinearMarker.load(language, arrays)


@cache
def _encoder_marker(language: str, folder: Path) -> Marker | None:
    from extraction.marking.network import EncoderMarker
    from extraction.taggers.vectors import open_encoder

    encoder = open_encoder(folder, language)
    arrays = unpack(marker_file(language, EncoderMarker.name).read_bytes())
    return EncoderMarker.load(encoder, arrays)
