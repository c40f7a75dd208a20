"""English."""

from extraction.messages import gettext_noop
from extraction.text.keys import name_key
from extraction.text.languages.base import (
    BREAK,
    NOUN,
    OTHER,
    VERB,
    EncoderChoice,
    Language,
    VerbCues,
    WordFacts,
    shape_of,
)
from extraction.text.languages.english import actions, cues, names, not_data, vague
from extraction.text.languages.english.lexicon import base_forms
from extraction.text.languages.english.naming import plain_verb, transaction_name
from extraction.text.languages.english.verbs import find_verbs
from extraction.text.languages.english.words import part_of_speech, tagged_words
from extraction.text.languages.lexicon import words as word_set

_BREAKS = word_set("want like so shall must should when if which because . ; : ! ?")
# The "t" is the end of "can't".
_BEFORE_A_VERB = word_set("to can shall must should will may i we they not t")
# An English text may hold some Chinese.
_NOT_VERBS = word_set("be is are was been 能 会 要 应")


def _kind_of(word: str, tag: str) -> int:
    if word in _BREAKS:
        return BREAK
    if word in _NOT_VERBS:
        return OTHER
    if tag.startswith(("NN", "JJ")) or word == "-":
        return NOUN
    return VERB if tag in ("VB", "VBP", "VBZ") else OTHER


def _word_facts(word: str) -> WordFacts:
    lower = word.lower()
    tag = part_of_speech(lower)
    stem = names.singular(name_key(lower))
    return WordFacts(_kind_of(lower, tag), stem, tag, lower[-3:], shape_of(word))


LANGUAGE = Language(
    code="en",
    name=gettext_noop("English"),
    recognises=lambda text: True,
    verbs=actions.VERBS,
    names=names.NAMES,
    not_data=not_data.SIGNS,
    actions=actions.ACTIONS,
    fields=cues.FIELDS,
    owners=cues.OWNERS,
    vague=vague.WORDS,
    tagged_words=tagged_words,
    find_verbs=find_verbs,
    base_forms=base_forms,
    plain_verb=plain_verb,
    transaction_name=transaction_name,
    derived_data=actions.DERIVED_DATA,
    word_facts=_word_facts,
    # The lexicon calls "view" and "record" nouns wherever they stand. After "to" or "shall" they
    # are verbs.
    verb_cues=VerbCues(_BEFORE_A_VERB, noun_tag="NN", article_tag="DT"),
    encoder=EncoderChoice(
        "FacebookAI/roberta-base",
        layers=((0, 2, 4), (9, 10, 12)),
        has_capitals=True,
        revision="e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    ),
    calibrator_weights={
        "encoder": (-0.3, 0.68, 2.4, 0.25, -2.2, 0.5, 0.2),
        "crf": (-0.1, 0.48, 3.0, 0.45, -2.4, 0.4, 0.1),
    },
)
