"""What DEX needs to know of a language. Every process loads these, so import heavy libraries inside functions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from extraction.records import Span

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
    """Corrects a lexicon that ignores context: a noun after a leader is a verb, and a verb after an article a noun."""

    leaders: tuple[str, ...]
    noun_tag: str
    article_tag: str


class EncoderChoice(NamedTuple):
    source: str
    """Its name on the Hugging Face hub."""
    layers: tuple[tuple[int, ...], ...]
    """Of twelve layers; an encoder of another depth gives those at the same height. Each group is averaged."""
    has_capitals: bool


class PartVerbs(NamedTuple):
    """What "maintain" stands for."""

    add: str
    change: str
    delete: str
    query: str


@dataclass(frozen=True, kw_only=True)
class Language:
    code: str
    """Two letters. It is stored with requirements and models, and is the name of its folder in the starter corpus."""
    recognises: Callable[[str], bool]
    claims: Callable[[str], bool] | None = None
    """Whether a doubtful text is in this language too, when most of its neighbours are."""
    has_spaces: bool = True
    has_capitals: bool = True

    tagged_words: Callable[[str, tuple[str, ...]], Iterable[tuple[Span, str]]]
    """From a text and the business words to keep whole, each word with its part of speech."""
    find_verbs: Callable[[str, Sequence[Span]], list[list[Span]]]
    """From a folded sentence and the names in it, the verbs of each name."""
    part_verbs: PartVerbs

    quick_words: Callable[[str], list[tuple[str, str]]] | None = None
    """Where a token is less than a word: all of a folded text, cut into words with their parts of speech."""
    word_facts: Callable[..., WordFacts]
    """Takes a word and its part of speech from `quick_words` or, without that, a token."""
    verb_cues: VerbCues | None = None
    encoder: EncoderChoice
    judge_weights: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    """By tagger, in the order of `judge.Evidence`. A tagger that has none gets neutral ones."""
