"""Reads the items of a JSON list or the lines of a JSONL file one at a time.

The standard decoder does the parsing. ijson would refuse NaN, a comma before the closing bracket
and a line break within a string, and does not say on which line a fault is.
"""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, TextIO

from extraction.formats import limits
from extraction.formats.options import Problem
from extraction.formats.rows import at_item, at_line
from extraction.messages import InputError
from extraction.messages import gettext as _

Values = Iterator[tuple[str, Any] | Problem]
_PIECE = 1 << 18
_NEAR_THE_END = 20  # A fault this near to the buffer's end may be half a number or a word.
_BETWEEN = re.compile(r"[\s,]*")
_decoder = json.JSONDecoder(strict=False)


def read_values(file: TextIO, *, named_jsonl: bool) -> Values:
    """Yields each value with its place, and a problem for what is not JSON."""
    position = file.tell()
    start = file.read(_PIECE).lstrip()
    file.seek(position)
    first_line = start.partition("\n")[0].strip()
    if start.startswith("["):
        return _stream(file, in_list=True)
    if first_line != "{" and (named_jsonl or first_line.endswith("}")):
        return _lines(file)
    return _stream(file, in_list=False)


def _lines(file: TextIO) -> Values:
    read_line = partial(file.readline, limits.MAX_WHOLE_SIZE + 1)
    for number, line in enumerate(iter(read_line, ""), 1):
        limits.check_lines(number)
        _check_value(line)
        if line := line.strip().removesuffix(","):
            try:
                yield at_line(number), _decoder.decode(line)
            except (ValueError, RecursionError) as error:
                yield _broken(number, error)


def _stream(file: TextIO, *, in_list: bool) -> Values:
    """Decodes one value after another from a buffer, and refills that when it runs out."""
    buffer = file.read(_PIECE)
    position = buffer.index("[") + 1 if in_list else 0
    lines_before = 0
    count = 0
    while True:
        position = _BETWEEN.match(buffer, position).end()  # type: ignore[union-attr]
        if in_list and buffer.startswith("]", position):
            position += 1
            in_list = False
            continue
        try:
            value, position = _decoder.raw_decode(buffer, position)
        except (ValueError, RecursionError) as error:
            # The value may only be cut off by the end of the buffer.
            pending = len(buffer) - position
            fault = getattr(error, "pos", position)
            is_cut = fault > len(buffer) - _NEAR_THE_END or "Unterminated string" in str(error)
            more = file.read(max(_PIECE, pending // 2)) if is_cut else ""
            if more:
                lines_before += buffer.count("\n", 0, position)
                buffer = buffer[position:] + more
                position = 0
                _check_value(buffer)
                continue
            if pending or in_list:
                yield _broken(lines_before + getattr(error, "lineno", 1), error)
            return
        count += 1
        yield at_item(count), value


def _check_value(text: str) -> None:
    limits.check_size(len(text), limits.MAX_WHOLE_SIZE)
    # Parsed, a tiny list or string takes thirty times its size.
    if len(text) > limits.MAX_JSON_PARTS and sum(map(text.count, "[{,")) > limits.MAX_JSON_PARTS:
        message = _(
            "One JSON value in this file has more than %(limit)s parts, which is the limit. "
            "Use JSONL rows."
        )
        raise InputError(message % {"limit": f"{limits.MAX_JSON_PARTS:,}"})


def _broken(line: int, error: Exception) -> Problem:
    message = _("This is not valid JSON; the fault is near character %(column)s.")
    return Problem(at_line(line), message % {"column": getattr(error, "colno", 1)}, is_error=True)
