"""The English words that make two names the same, or one a part of the other."""

import re

from extraction.text.languages.lexicon import NameWords, any_of

# Each is applied in turn, so the exceptions come first.
_PLURALS = {
    r"\bpeople\b": "person",
    r"\bchildren\b": "child",
    r"\b(analys|diagnos)es\b": r"\1is",
    r"\b(movie|cookie|calorie|cache|niche|menu|sku|api|kpi|taxi)s\b": r"\1",
    r"(?<=[a-z]{2})ies\b": "y",
    r"(ss|sh|ch|x|\bstatus|\bbonus|\bbus|\bcampus|\balias)es\b": r"\1",
    r"(?<=[a-z]{2})(?<![sui])(?<!\bnew)(?<!\balia)s\b": "",
}
_COMPILED_PLURALS = {re.compile(plural): ending for plural, ending in _PLURALS.items()}


def plural(key: str) -> str:
    """Makes the last word of a folded name plural, by the regular rules."""
    if re.search("[^aeiou]y$", key):
        return key[:-1] + "ies"
    if re.search("(?:s|x|z|ch|sh)$", key):
        return key + "es"
    return key + "s" if re.search("[a-z]$", key) else key


def singular(key: str) -> str:
    """Makes every plural in a folded name singular."""
    if "s" in key or "people" in key or "children" in key:
        for pattern, ending in _COMPILED_PLURALS.items():
            key = pattern.sub(ending, key)
    return key


NAMES = NameWords(
    singular=singular,
    plural=plural,
    closing=" " + any_of("information info data"),
    following=any_of("""
        about after against and are as at be before by can for from has have if in into is list must
        of on or shall should so that to using via when which will with within without
    """)
    + r"\b",
    upkeep=" " + any_of("file table record master"),
    articles=any_of("a an the all new") + " ",
    opening_fillers=any_of("basic master") + " ",
    closing_fillers=" " + any_of("detail profile"),
    synonyms={"client": "customer", "vendor": "supplier", "staff": "employee"},
    people=r"\b"
    + any_of("user customer client member account profile personal staff employee admin"),
    stock_headings=r"\b"
    + any_of("""
        requirement introduction overview description use_case scenario goal scope assumption
        definition diagram user_stories product_function system_feature
        product_perspective user_classes user_characteristic operating_environment
    """)
    + r"s?\b|^(?:features|functions)$",
    stock_endings=" use case",
    subgroups=" " + any_of("line_item line item detail entry"),
    possessive="'s",
)
