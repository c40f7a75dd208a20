"""The characters that the Symbol and Wingdings fonts draw in the place of letters."""

_PRIVATE = 0xF000
"""Files give such a font's codes either as they are or added to this."""


def _table(runs: dict[int, str]) -> dict[int, str]:
    table = {}
    for first, characters in runs.items():
        for code, character in enumerate(characters, first):
            table[code] = character
            table[_PRIVATE + code] = character
    return table


_SYMBOL = _table(
    {
        0x20: " !∀#∃%&∋()*+,−./0123456789:;<=>?",
        0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
        0x61: "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}~",
        0xA2: "′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",
        0xC4: "⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊",
        0xE5: "∑",
        0xF2: "∫",
    }
)
_WINGDINGS = _table(
    {
        0x6C: "●○■□",
        0x75: "◆",
        0xA7: "▪☐",
        0xD8: "➢",
        0xDF: "←→↑↓",
        0xE7: "←→↑↓",
        0xEF: "⇦⇨",
        0xFB: "✗✓☒☑",
    }
)
_WINGDINGS_2 = _table({0x4F: "✗✓☒☑", 0xA3: "☐"})
_FONTS = {"symbol": _SYMBOL, "wingdings": _WINGDINGS, "wingdings 2": _WINGDINGS_2}


def as_drawn(text: str, font: str) -> str:
    """Gives the text as that font shows it. In any other font it stays as it is."""
    table = _FONTS.get(font.lower())
    return text.translate(table) if table else text
