"""What DEX needs to know of a language.

Every process loads these, so import heavy libraries inside functions.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from extraction.records import Span
from extraction.text.keys import name_key
from extraction.text.languages.lexicon import (
    ActionWords,
    FieldCues,
    NameWords,
    OwnerCues,
    Sign,
    TransactionWords,
    VagueWords,
)
from extraction.text.tokens import tokenize

OTHER, NOUN, VERB, BREAK = range(4)


class WordFacts(NamedTuple):
    """What the `crf` tagger knows of a word. Saved models depend on every value."""

    kind: int
    """`NOUN` for any part of a noun phrase, `VERB`, `BREAK` for what opens a clause, or `OTHER`."""
    stem: str
    part_of_speech: str
    ending: str
    shape: str


class VerbCues(NamedTuple):
    """Corrects a lexicon that ignores context.

    A noun after a leader is a verb, and a verb after an article is a noun.
    """

    leaders: Collection[str]
    noun_tag: str
    article_tag: str


class EncoderChoice(NamedTuple):
    source: str
    """Its name on the Hugging Face hub."""
    layers: tuple[tuple[int, ...], ...]
    """Of twelve layers; an encoder of another depth gives those at the same height.

    Each group is averaged.
    """
    has_capitals: bool
    revision: str = "main"
    """The commit on the hub. Trained models need the very same weights, and a branch may move."""


def shape_of(word: str) -> str:
    """Says whether a word is in capitals, capitalised, a number or none of these."""
    if word.isupper():
        return "X"
    if word.istitle():
        return "Xx"
    return "9" if word.isdigit() else "x"


def _plain_facts(word: str) -> WordFacts:
    kind = NOUN if word.isalnum() else BREAK
    return WordFacts(kind, word.lower(), "", word.lower()[-3:], shape_of(word))


def _plain_words(text: str, business_words: tuple[str, ...]) -> list[tuple[Span, str]]:
    return [(token, "") for token in tokenize(text)]


def _plain_name(wording: TransactionWords) -> str:
    if wording.data_first:
        return f"{wording.data} {wording.verb}"
    return f"{wording.verb} {wording.data}".strip()


@dataclass(frozen=True, kw_only=True)
class Language:
    """What DEX knows of one language. The first four fields are enough.

    The rest replace guesses that fit any language written with spaces.
    """

    code: str
    """Two letters.

    It is stored with requirements and models, and is the name of its folder in the starter corpus.
    """
    name: str
    recognises: Callable[[str], bool]
    verbs: Mapping[str, str]
    """The verbs, by the value of a `counting.verbs.VerbAction`.

    They stand between spaces, with _ for a space within one. The first for add, change, delete and
    query names the transactions that "maintain" stands for.
    """

    names: NameWords = field(default_factory=NameWords)
    not_data: tuple[Sign, ...] = ()
    actions: ActionWords = field(default_factory=ActionWords)
    fields: FieldCues = field(default_factory=FieldCues)
    owners: OwnerCues = field(default_factory=OwnerCues)
    vague: VagueWords = field(default_factory=VagueWords)

    claims: Callable[[str], bool] | None = None
    """Whether a doubtful text is in this language too, when most of its neighbours are."""
    has_spaces: bool = True
    has_capitals: bool = True
    tagged_words: Callable[[str, tuple[str, ...]], Iterable[tuple[Span, str]]] = _plain_words
    """From a text and the business words to keep whole, each word with its part of speech."""

    find_verbs: Callable[[str, Sequence[Span]], list[list[Span]]] | None = None
    """From a folded sentence and the names in it, the verbs of each name.

    Without it, the nearest of `verbs`.
    """
    base_forms: Callable[[str], list[str]] = lambda word: [word]
    """What a folded verb may be a form of, likeliest first."""
    plain_verb: Callable[[str], str] = lambda words: words
    """The dictionary form of a folded action."""
    transaction_name: Callable[[TransactionWords], str] = _plain_name
    derived_data: str = ""
    """A pattern for the signs, in folded text, that an output is worked out, not retrieved."""

    quick_words: Callable[[str], list[tuple[str, str]]] | None = None
    """Where a token is less than a word: a folded text's words, with their parts of speech."""
    word_facts: Callable[..., WordFacts] = _plain_facts
    """Takes a word and its part of speech from `quick_words` or, without that, a token."""
    verb_cues: VerbCues | None = None
    encoder: EncoderChoice | None = None
    calibrator_weights: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    """The weights that the calibrator starts from, by tagger, in the order of `CandidateFacts`.

    A tagger that has none gets neutral ones.
    """

    def verbs_for(self, action: str) -> list[str]:
        """Gives the language's verbs for an action, as keys."""
        return [name_key(verb.replace("_", " ")) for verb in self.verbs.get(action, "").split()]
