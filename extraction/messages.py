"""Messages for people. They are English until the server lends its translations."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


class InputError(ValueError):
    """A mistake in what the user gave; the message says what it is and what to do."""


def translate_with(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def gettext(message: str) -> str:
    return _translate(message)


def gettext_noop(message: str) -> str:
    """Marks a message that is defined at import time and translated when it is shown."""
    return message
