"""One spelling for characters that people read as the same."""

import unicodedata

# Unicode normalisation leaves these alone: Cyrillic and Greek letters, typographic marks, and the
# simplified radicals that PDF files give in place of whole characters.
_LOOK_ALIKES = str.maketrans(
    "АВЕКМНОРСТХаеорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧο‘’‚“”„‐‑‒–—−⻅⻆⻉⻋⻓⻔⻙⻚⻛⻜⻝⻢⻥⻦⻨⻩⻬⻮⻰⺠⻄⻘",
    "ABEKMHOPCTXaeopcyxijsABEZHIKMNOPTYXo'''\"\"\"------见角贝车长门韦页风飞食马鱼鸟麦黄齐齿龙民西青",
)


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Cc", "Cs") and not character.isspace():
        return " "  # NUL and lone surrogates break the C libraries that read features.
    normal = unicodedata.normalize("NFKC", character)
    return (normal if len(normal) == 1 else character).translate(_LOOK_ALIKES)


class _Table(dict[int, str]):
    """A translation table that fills itself with the characters that it meets."""

    def __init__(self, *, lower: bool) -> None:
        self.lower = lower

    def __missing__(self, code: int) -> str:
        plain = _plain(chr(code))
        self[code] = _plain(plain.lower()[0]).lower() if self.lower else plain
        return self[code]


_CASED = _Table(lower=False)
_FOLDED = _Table(lower=True)


def normalise(text: str) -> str:
    """Replaces full-width and look-alike characters. Case and length stay as they are."""
    return text.translate(_CASED)


def fold(text: str) -> str:
    """Normalises a text and puts it in lower case. The length stays, so offsets hold."""
    return text.translate(_FOLDED)


def capitalised(name: str) -> str:
    """Puts the first letter in upper case. Unlike `str.capitalize`, it leaves the rest alone."""
    return name[:1].upper() + name[1:]
