"""How much room characters take. Lines of wide ones are joined without a space."""


def is_wide(character: str) -> bool:
    return character >= "\u2e80"


def display_width(text: str) -> int:
    """Counts the columns that a text takes. A wide character takes two."""
    return len(text) + sum(map(is_wide, text))
