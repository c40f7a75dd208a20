"""Sentences, tokens, tags and names. Every offset refers to the user's own text."""

from extraction.text.brackets import parse_brackets
from extraction.text.folding import fold
from extraction.text.keys import name_key
from extraction.text.languages import LANGUAGES, detect_language
from extraction.text.matching import NameMatcher, spans_from_names
from extraction.text.names import data_stem, name_stem, similarity
from extraction.text.sentences import split_sentences
from extraction.text.tags import bioes, spans_from_tags
from extraction.text.tokens import tokenize

__all__ = [
    "LANGUAGES",
    "NameMatcher",
    "bioes",
    "data_stem",
    "detect_language",
    "fold",
    "name_key",
    "name_stem",
    "parse_brackets",
    "similarity",
    "spans_from_names",
    "spans_from_tags",
    "split_sentences",
    "tokenize",
]
