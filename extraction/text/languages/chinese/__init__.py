"""Chinese."""

import re

from extraction.messages import gettext_noop
from extraction.text.folding import fold
from extraction.text.han import HAN
from extraction.text.languages.base import (
    BREAK,
    NOUN,
    OTHER,
    VERB,
    EncoderChoice,
    Language,
    WordFacts,
)
from extraction.text.languages.chinese import actions, cues, names, not_data, vague
from extraction.text.languages.chinese.naming import transaction_name
from extraction.text.languages.chinese.verbs import find_verbs
from extraction.text.languages.chinese.words import quick_words, tagged_words

_HAN = re.compile(f"[{HAN}]")
_LATIN_WORD = re.compile("[a-z]{2,}")
_TWO_LATIN_WORDS = re.compile("[a-z] +[a-z]")
_NOUN_TAGS = re.compile("n|vn|eng|b$|j|l|an")
_NOT_VERBS = {"进行", "可以", "能够", "需要", "能", "会", "要", "应", "应该"}


def _recognises(text: str) -> bool:
    """Takes a text for Chinese until its English words outnumber its characters.

    Chinese requirements borrow English words freely.
    """
    if text.isascii():
        return False
    folded = fold(text)
    characters = len(_HAN.findall(folded))
    return characters > 0 and characters >= len(_LATIN_WORD.findall(folded))


def _claims(text: str) -> bool:
    """A number, a code or a mixture: anything but plain English."""
    return bool(_HAN.search(text)) or not _TWO_LATIN_WORDS.search(fold(text))


def _kind_of(word: str, tag: str) -> int:
    if word in ",。;:!?":
        return BREAK
    if _NOUN_TAGS.match(tag):
        return NOUN
    if tag == "v" and word not in _NOT_VERBS:
        return VERB
    return OTHER


def _word_facts(word: str, tag: str) -> WordFacts:
    return WordFacts(
        _kind_of(word, tag),
        stem=word,
        part_of_speech=word if tag == "x" else tag,
        ending=word[-1],
        shape=str(min(len(word), 4)),
    )


LANGUAGE = Language(
    code="zh",
    name=gettext_noop("Chinese"),
    recognises=_recognises,
    verbs=actions.VERBS,
    names=names.NAMES,
    not_data=not_data.SIGNS,
    actions=actions.ACTIONS,
    fields=cues.FIELDS,
    owners=cues.OWNERS,
    vague=vague.WORDS,
    claims=_claims,
    has_spaces=False,
    has_capitals=False,
    tagged_words=tagged_words,
    find_verbs=find_verbs,
    transaction_name=transaction_name,
    derived_data=actions.DERIVED_DATA,
    quick_words=quick_words,
    word_facts=_word_facts,
    encoder=EncoderChoice(
        "google-bert/bert-base-chinese",
        layers=((6, 8, 9, 10),),
        has_capitals=False,
        revision="8f23c25b06e129b6c986331a13d8d025a92cf0ea",
    ),
    calibrator_weights={
        "encoder": (-0.1, 0.47, 2.6, 0.4, -2.2, 0.1, 0.2),
        "crf": (0.0, 0.42, 2.4, 0.55, -2.5, 0.3, 0.2),
    },
)
