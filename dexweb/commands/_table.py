"""Tables for a terminal."""

from collections.abc import Iterable, Sequence

from extraction.text.width import display_width


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Lays rows out in columns. A Chinese character is two cells wide."""
    lines = [list(header)]
    for row in rows:
        lines.append([_cell(value) for value in row])
    widths = [max(map(display_width, column)) for column in zip(*lines, strict=True)]
    return "".join(_line(cells, widths) for cells in lines)


def _line(cells: Sequence[str], widths: Sequence[int]) -> str:
    return "  ".join(map(_padded, cells, widths)).rstrip() + "\n"


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - display_width(cell))


def _cell(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:.3f}"
    return "".join(map(_printable, str(value)))


def _printable(character: str) -> str:
    # Control characters in a requirement must not reach the terminal.
    return character if character.isprintable() else " "
