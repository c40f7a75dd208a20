"""One spelling of a name, whatever its language."""

import re

from extraction.text.folding import fold
from extraction.text.han import HAN

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_SPACE_BESIDE_HAN = re.compile(f"(?<=[{HAN}]) | (?=[{HAN}])")


def name_key(name: str) -> str:
    """Equal for two spellings of one name: width, case and spacing make no difference."""
    return _SPACE_BESIDE_HAN.sub("", " ".join(_INVISIBLE.sub("", fold(name)).split()))
