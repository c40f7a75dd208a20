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

_BREAKS = {
    "want",
    "like",
    "so",
    "shall",
    "must",
    "should",
    "when",
    "if",
    "which",
    "because",
    *".;:!?",
}
_BEFORE_A_VERB = (
    "to",
    "can",
    "shall",
    "must",
    "should",
    "will",
    "may",
    "i",
    "we",
    "they",
    "not",
    "t",
)
_NOT_VERBS = {
    "be",
    "is",
    "are",
    "was",
    "been",
    *"能会要应",
}  # An English text may hold some Chinese.


def _word_facts(word: str) -> WordFacts:
    lower = word.lower()
    tag = part_of_speech(lower)
    kind = (
        NOUN
        if tag[:2] in ("NN", "JJ") or word == "-"
        else VERB
        if tag in ("VB", "VBP", "VBZ")
        else OTHER
    )
    kind = BREAK if lower in _BREAKS else OTHER if lower in _NOT_VERBS else kind
    return WordFacts(kind, names.singular(name_key(lower)), tag, lower[-3:], shape_of(word))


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
    judge_weights={
        "encoder": (-0.3, 0.68, 2.4, 0.25, -2.2, 0.5, 0.2),
        "crf": (-0.1, 0.48, 3.0, 0.45, -2.4, 0.4, 0.1),
    },
)
