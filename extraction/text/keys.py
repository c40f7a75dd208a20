"""One spelling of a name, whatever its language."""

import re

from extraction.text.folding import fold
from extraction.text.han import HAN

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_SPACE_BESIDE_HAN = re.compile(f"(?<=[{HAN}]) | (?=[{HAN}])")


def name_key(name: str) -> str:
    """Gives a key that is equal for spellings of a name that differ in width, case or spacing."""
    words = _INVISIBLE.sub("", fold(name)).split()
    return _SPACE_BESIDE_HAN.sub("", " ".join(words))
