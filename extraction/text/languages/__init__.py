"""The languages. A new one is a module in this folder and a line below. The first to recognise a text gets it."""

from collections.abc import Sequence

from extraction.text.languages import chinese, english
from extraction.text.languages.base import Language

BY_CODE: dict[str, Language] = {
    language.code: language
    for language in (
        chinese.LANGUAGE,
        english.LANGUAGE,  # Last, because it takes whatever is left.
    )
}
LANGUAGES = tuple(BY_CODE)


def language_of(text: str) -> Language:
    for language in BY_CODE.values():
        if language.recognises(text):
            break
    return language


def detect_language(text: str) -> str:
    return language_of(text).code


def languages_of(texts: Sequence[str]) -> list[str]:
    """As `detect_language`, but a language that has half the texts may also claim those that were merely left over."""
    codes = [detect_language(text) for text in texts]
    for code, language in BY_CODE.items():
        if language.claims and 2 * codes.count(code) >= len(codes):
            pairs = zip(texts, codes, strict=True)
            return [code if own == LANGUAGES[-1] and language.claims(text) else own for text, own in pairs]
    return codes
