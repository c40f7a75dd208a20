"""The languages.

A new one is a module in this folder and a line below. The first to recognise a text gets it.
"""

import re
from collections.abc import Callable, Sequence
from importlib import import_module

from extraction.text.languages.base import Language

_MODULES = [
    "chinese",
    "english",  # Last, because it takes whatever is left.
]
_LANGUAGES: list[Language] = [import_module(f"{__name__}.{module}").LANGUAGE for module in _MODULES]
BY_CODE = {language.code: language for language in _LANGUAGES}
LANGUAGES = tuple(BY_CODE)
_NEVER = "(?!)"


def in_any_language(pattern_of: Callable[[Language], str], within: str = "{}") -> re.Pattern[str]:
    """Compiles one pattern from every language's own, put in the place of {} in `within`.

    A name is too short to tell its language by, and may mix two, so all of them apply to it.
    """
    patterns = [pattern_of(language) for language in BY_CODE.values()]
    any_pattern = "|".join(filter(None, patterns)) or _NEVER
    return re.compile(within.replace("{}", f"(?:{any_pattern})"))


def language_of(text: str) -> Language:
    """Gives the first language that recognises the text, or else the last."""
    for language in _LANGUAGES:
        if language.recognises(text):
            return language
    return _LANGUAGES[-1]


def detect_language(text: str) -> str:
    """Gives the code of a text's language."""
    return language_of(text).code


def languages_of(texts: Sequence[str]) -> list[str]:
    """Gives the language of each text, as `detect_language` does.

    A language that has half the texts may also claim those that were merely left over.
    """
    codes = [detect_language(text) for text in texts]
    for code, language in BY_CODE.items():
        if language.claims and 2 * codes.count(code) >= len(codes):
            for index, text in enumerate(texts):
                if codes[index] == LANGUAGES[-1] and language.claims(text):
                    codes[index] = code
            break
    return codes
