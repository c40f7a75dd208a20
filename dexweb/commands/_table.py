"""Tables for a terminal."""

from collections.abc import Iterable, Sequence

from extraction.text.width import display_width


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(display_width, column)) for column in zip(*lines, strict=True)]
    padded = (map(_padded, line, widths) for line in lines)
    return "".join("  ".join(cells).rstrip() + "\n" for cells in padded)


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - display_width(cell))


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    # Control characters in a requirement must not reach the terminal.
    return (
        "-"
        if value is None
        else "".join(each if each.isprintable() else " " for each in str(value))
    )
